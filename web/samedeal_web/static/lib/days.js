// Tells an open page when the server's day has moved on.

import { api, unlessRefused } from "./api.js";
import { addDays } from "./dates.js";

/** @import {Daily, Site, Today} from "#messages" */

// A sleeping phone's timers stand still, so the day's end is looked for, not waited for.
const LOOK_EVERY_MS = 500;
const SOON_MS = 2000;
// For what no countdown foretells: an admin voids the day, or replaces a deal.
const ASK_EVERY_MS = 30_000;

/**
 * Calls `listener` when the day changes, when its deals or their void flags do, and when yesterday
 * closes.
 * @param {AbortSignal} signal
 * @param {(today: Today) => unknown} listener
 * @param {{today?: Today, site?: Site}} [known] The `today` that the page shows saves a request,
 *   and no change since then is missed. With `site`, a deal still being prepared is noticed sooner.
 */
export function followDay(signal, listener, { today, site } = {}) {
  if (signal.aborted) return;
  const deals = site?.variants.length ?? 1;
  let seen = today && outline(today);
  let isDue = after(today ? quietMs(today, deals) : 0);
  let asking = false;

  const look = async () => {
    if (asking || document.hidden || !isDue()) return;
    asking = true;
    isDue = () => false;
    /** @type {Today | undefined} */
    const answer = await unlessRefused(api("GET", "today"));
    asking = false;
    // It is due already if the tab came back while the answer was on its way.
    if (!isDue()) isDue = after(answer ? quietMs(answer, deals) : SOON_MS);
    if (!answer || signal.aborted) return;
    const changed = seen && seen !== outline(answer);
    seen = outline(answer);
    if (changed) listener(answer);
  };
  const lookNow = () => {
    isDue = () => true;
    look();
  };
  const timer = setInterval(look, LOOK_EVERY_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  document.addEventListener("visibilitychange", lookNow, { signal });
  look();
}

/** @param {string} date @param {Today} today @returns {Daily["state"]} */
export function stateOf(date, today) {
  if (date === today.date) return "open";
  return today.closing_ms_left !== null && addDays(date, 1) === today.date ? "last_hour" : "closed";
}

/** @param {Today} today */
function outline({ date, dailies, closing_ms_left }) {
  const deals = dailies.map((daily) => [daily.variant, daily.commitment, daily.void]);
  return JSON.stringify([date, deals, typeof closing_ms_left === "number"]);
}

/** How long nothing is expected to change. @param {Today} today @param {number} deals */
function quietMs({ dailies, ms_left, closing_ms_left }, deals) {
  const askMs = dailies.length < deals ? SOON_MS : ASK_EVERY_MS;
  return Math.min(askMs, ms_left, closing_ms_left ?? askMs);
}

/** Only the device's clock runs during sleep, but it can also be set, so a jump counts as time.
 * @param {number} ms @returns {() => boolean} Whether that long has passed. */
function after(ms) {
  const since = Date.now();
  return () => Math.abs(Date.now() - since) >= ms;
}
