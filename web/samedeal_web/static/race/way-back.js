// A strip above every other page, with a link to the race that the player is in.

import { api } from "../lib/api.js";
import { h, useStyles } from "../lib/dom.js";
import { t, useTexts } from "../lib/i18n.js";
import { pause } from "../lib/lifetime.js";

// It asks, and does not follow the race: a socket would count the player as being there.
const ASK_EVERY_MS = 3000;

/** The pages that have one. */
const following = new WeakSet();

/** @param {string} race @param {AbortSignal} signal */
export async function show(race, signal) {
  if (following.has(signal)) return;
  following.add(signal);
  await Promise.all([useTexts("race"), useStyles("way-back")]);
  follow(race, signal);
}

/** @param {string | null} code @param {AbortSignal} signal */
async function follow(code, signal) {
  const link = h("a", {}, t("race.wayBack"));
  const strip = h("aside", { class: "way-back", "aria-label": t("title.race") }, link);
  while (code && !location.pathname.toUpperCase().includes(`/RACE/${code}`) && !signal.aborted) {
    link.href = `race/${code}`;
    if (!strip.isConnected) document.body.prepend(strip);
    await pause(ASK_EVERY_MS, signal);
    if (!signal.aborted) code = (await api("GET", "site").catch(() => ({ race: code }))).race;
  }
  strip.remove();
  following.delete(signal);
}
