// A group as an open page knows it, and what its page says to someone who was removed.

import { api, Refused } from "../lib/api.js";
import { div, fill, p } from "../lib/dom.js";
import { linkButton } from "../lib/elements.js";
import { t, useTexts } from "../lib/i18n.js";
import { pause } from "../lib/lifetime.js";
import { isolated } from "../lib/names.js";
import { heading } from "../site/frame.js";

/** @import {Visit} from "../lib/visit.js" */
/** @import {Group, MyGroups} from "#messages" */

const POLL_MS = 2000;
// Every member may be looking, and each look reads every member's name.
const POLL_MS_PER_MEMBER = 50;

/**
 * Null if the player was removed from it, which `main` then says.
 * @param {HTMLElement} main @param {string} id @param {AbortSignal} signal
 * @returns {Promise<Group | null>}
 */
export async function openGroup(main, id, signal) {
  try {
    return await api("GET", `groups/${encodeURIComponent(id)}`);
  } catch (error) {
    if (!(error instanceof Refused && ["not_member", "no_group"].includes(error.reason)))
      throw error;
    /** @type {[MyGroups, unknown]} */
    const [mine] = await Promise.all([api("GET", "me/groups"), useTexts("groups")]);
    const former = mine.removed_from.find((group) => group.id === id);
    if (!former) throw error;
    if (!signal.aborted) showRemoval(main, former);
    return null;
  }
}

/** @param {HTMLElement} main @param {{name: string}} group */
function showRemoval(main, group) {
  const title = heading(t("groups.removed", { name: isolated(group) }));
  const about = p("muted", t("groups.removed.about"));
  const ways = [linkButton(t("groups.mine"), "groups"), linkButton(t("problem.home"), "./")];
  fill(main, div("notice", title, about, div("row", ways)));
  title.focus();
}

/**
 * Calls `onChange` when the group has changed, and shows the page again once the player can no
 * longer see it. Gives a function that looks at once.
 * @param {Group} group @param {Visit} visit @param {(group: Group) => unknown} onChange
 * @returns {() => Promise<Group>}
 */
export function followGroup(group, { signal, again }, onChange) {
  let known = group;
  const read = async () => {
    /** @type {Group} */
    let found = await api("GET", `groups/${group.id}?qr=false`);
    if (found.invite.url === known.invite.url) found.invite = known.invite;
    else found = await api("GET", `groups/${group.id}`);
    const changed = JSON.stringify(found) !== JSON.stringify(known);
    known = found;
    if (changed && !signal.aborted) onChange(found);
    return found;
  };
  // One at a time, so that an older answer never comes after a newer one.
  let latest = Promise.resolve(group);
  const look = () => {
    latest = latest.then(read, read);
    return latest;
  };
  const poll = async () => {
    await pause(Math.max(POLL_MS, known.members.length * POLL_MS_PER_MEMBER), signal);
    if (signal.aborted) return;
    try {
      await look();
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      if (!error.passing && !signal.aborted) return again();
    }
    poll();
  };
  poll();
  return look;
}
