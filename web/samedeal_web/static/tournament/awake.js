// Keeps the screen on through a live cup: a phone that sleeps between rounds is not dealt the next.

import { hasEnded, isLive, nextChangeMs } from "./schedule.js";

/** @import {Watch} from "./watch.js" */

const SOON_MS = 35 * 60_000;
const LOOK_EVERY_MS = 5000;

/** @param {Watch} watch @param {() => unknown} isWanted */
export function stayAwake(watch, isWanted) {
  if (!("wakeLock" in navigator)) return;
  /** @type {WakeLockSentinel | null} */
  let lock = null;
  const look = async () => {
    const { tournament, signal, now } = watch;
    const isOn = isLive(tournament) && !hasEnded(tournament) && !signal.aborted;
    const isNeeded = isOn && isWanted() && nextChangeMs(tournament) - now() < SOON_MS;
    if (!isNeeded) await lock?.release();
    // A tab that is out of sight is refused, and loses the lock that it had.
    else if (!lock || lock.released) lock = await navigator.wakeLock.request().catch(() => null);
    if (!signal.aborted) setTimeout(look, LOOK_EVERY_MS);
  };
  look();
}
