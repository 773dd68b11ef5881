// Where someone else is waiting for an opponent, so that a few players find each other.

import { api, unlessRefused } from "../lib/api.js";
import { pause } from "../lib/lifetime.js";

const ASK_EVERY_MS = 10_000;

/** @param {AbortSignal} signal @param {(waiting: import("#messages").Waiting) => void} draw */
export async function followWaiting(signal, draw) {
  while (!signal.aborted) {
    const waiting = await unlessRefused(api("GET", "waiting"));
    if (waiting && !signal.aborted) draw(waiting);
    await pause(ASK_EVERY_MS, signal);
  }
}
