// A group's members, and the ways out of it.

import { api, Refused } from "../lib/api.js";
import { div, h } from "../lib/dom.js";
import { chip } from "../lib/elements.js";
import { errorText, t } from "../lib/i18n.js";
import { isolated, playerName } from "../lib/names.js";
import { button, confirmed, panel, removeButton } from "../site/controls.js";
import { secondOwnerButton } from "./owners.js";

/** @import {Group, Player} from "#messages" */

/** @param {Group} group @param {Player} player */
export const isOwner = (group, { id }) => id === group.owner || id === group.second_owner;

/** @param {Group} group @param {Player} me @param {() => Promise<Group>} look Reads it afresh. */
export function membersPanel(group, me, look) {
  const { id, owner, members } = group;
  const remove = (/** @type {Player} */ member) =>
    api("DELETE", `groups/${id}/members/${member.id}`).finally(look);
  const row = (/** @type {Player} */ member) =>
    h(
      "li",
      {},
      playerName(member, members),
      member.id === me.id && chip(t("you"), "good"),
      isOwner(group, member) && chip(t(member.id === owner ? "groups.owner" : "groups.second")),
      isOwner(group, me) &&
        member.id !== me.id &&
        removeButton(member, t("groups.remove.about"), () => remove(member)),
    );
  const leaving = button(t("groups.leave"), () => leave(me, look), { class: "danger small" });
  return panel(
    t("groups.members", { count: members.length }),
    h("ul", { class: "list members" }, members.map(row)),
    div("row", isOwner(group, me) && secondOwnerButton(group, me, look), leaving),
  );
}

/**
 * The server does only what the question said. If that no longer holds, it is asked anew.
 * @param {Player} me @param {() => Promise<Group>} look @param {string} [preface]
 * @returns {Promise<void>}
 */
async function leave(me, look, preface = "") {
  const group = await look();
  const { outcome, text } = consequence(group, me);
  if (!(await confirmed(t("groups.leave"), preface + text))) return;
  try {
    await api("DELETE", `groups/${group.id}/members/${me.id}?expect=${outcome}`);
  } catch (error) {
    if (!(error instanceof Refused && error.reason === "group_changed")) throw error;
    return leave(me, look, `${errorText(error)} `);
  }
  location.replace("groups");
}

/** @param {Group} group @param {Player} me */
function consequence({ owner, second_owner, members }, me) {
  const heir = members.find(({ id }) => (second_owner ? id === second_owner : id !== me.id));
  if (owner !== me.id) return { outcome: "unchanged", text: t("groups.leave.about") };
  if (!heir) return { outcome: "deleted", text: t("groups.leave.last") };
  const takesOver = t("groups.leave.heir", { name: isolated(heir) });
  return { outcome: heir.id, text: `${takesOver} ${t("groups.leave.about")}` };
}
