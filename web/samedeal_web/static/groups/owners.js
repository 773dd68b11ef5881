// Naming a second owner, and taking that back.

import { api } from "../lib/api.js";
import { agrees, h } from "../lib/dom.js";
import { select } from "../lib/elements.js";
import { t } from "../lib/i18n.js";
import { isolated, playerName } from "../lib/names.js";
import { attempt, confirmed, smallButton } from "../site/controls.js";

/** @import {Group, Player} from "#messages" */

/** For an owner. @param {Group} group @param {Player} me @param {() => Promise<Group>} look */
export function secondOwnerButton(group, me, look) {
  const second = group.members.find(({ id }) => id === group.second_owner);
  if (!second) {
    const name = () => askWho(group).finally(look);
    return group.members.length > 1 && smallButton(t("groups.second.name"), name, "second");
  }
  const label = t(second.id === me.id ? "groups.second.resign" : "groups.second.unname");
  const unname = async () => {
    const about = t("groups.second.unname.about", { name: isolated(second) });
    if (!(await confirmed(label, about))) return;
    await api("DELETE", `groups/${group.id}/second-owner/${second.id}`).finally(look);
  };
  return smallButton(label, unname, "second");
}

/** @param {Group} group */
function askWho({ id, owner, members }) {
  const options = members
    .filter((member) => member.id !== owner)
    .map((member) => [member.id, playerName(member, members).textContent ?? ""]);
  const who = select(t("groups.second.who"), options);
  const problem = h("p", { class: "problem", role: "alert" });
  const run = () =>
    attempt(
      () => api("PUT", `groups/${id}/second-owner/${who.input.value}`),
      (text) => problem.replaceChildren(text),
    );
  const body = [h("p", {}, t("groups.second.about")), who, problem];
  return agrees(t("groups.second.name"), body, { label: t("save"), run });
}
