// The player that this page shows. Its requests name them, and it follows when they change.

/** @import {Site} from "#messages" */

/** @type {Site | null} */
let shown = null;
let paused = false;
const events = new EventTarget();
const otherTabs = new BroadcastChannel(document.baseURI);

/** @param {Site} site */
const who = (site) => site.me?.id ?? (site.banned ? "banned" : "nobody");

/** All that a page shows of its player. @param {Site} site */
const portrait = (site) => `${who(site)} ${site.me?.admin} ${site.me?.name}`;

/** What the server is told: the player's id, or "none". */
export const shownId = () => shown?.me?.id ?? "none";

/** False for a `site` from before the player changed. @param {Site} site */
export const isShown = (site) => site === shown;

/** Whether the page waits for a new player's consent before it does anything for them. */
export const isPaused = () => paused;

/** @param {boolean} value */
export function setPaused(value) {
  paused = value;
}

/** How the server's answer differs from what is shown. @param {Site} fresh */
export function difference(fresh) {
  if (!shown || portrait(fresh) === portrait(shown)) return null;
  if (who(fresh) !== who(shown)) return "player";
  return fresh.me?.name === shown.me?.name ? "rights" : "name";
}

/** Returns the `site` to use, which is one object for as long as its player stays.
 * @param {Site} fresh */
export function adopt(fresh) {
  const changed = difference(fresh);
  if (shown && changed !== "player")
    return Object.assign(shown, fresh, { me: shown.me && Object.assign(shown.me, fresh.me) });
  shown = fresh;
  if (changed) events.dispatchEvent(new Event("change"));
  otherTabs.postMessage(portrait(shown));
  return shown;
}

/** Something suggests that the player is no longer the one shown. */
export function doubtPlayer() {
  events.dispatchEvent(new Event("doubt"));
}

/** Has the other tabs ask the server who is signed in. */
export function tellOtherTabs() {
  otherTabs.postMessage(null);
}

/** @param {"doubt" | "change"} event @param {() => unknown} listener */
export function onPlayer(event, listener) {
  events.addEventListener(event, () => listener());
}

otherTabs.addEventListener("message", ({ data }) => {
  if (shown && data !== portrait(shown)) doubtPlayer();
});
document.addEventListener("visibilitychange", () => document.hidden || doubtPlayer());
