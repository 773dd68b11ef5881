/** Fetches a game's analysis slice by slice, through a dropped socket or a busy solver. */

import { Refused } from "../lib/api.js";
import { pause } from "../lib/lifetime.js";
import { request } from "../lib/socket.js";

/** @import {Analysis, Game, Judgement} from "#messages" */

const RETRY_MS = 1000;

/**
 * Yields the analysis so far, or a refusal that is being waited out. It throws any other.
 * @param {string} game @param {number} seq @param {AbortSignal} signal
 * @returns {AsyncGenerator<Analysis | Refused>}
 */
export async function* analyse(game, seq, signal) {
  /** @type {Judgement[]} */
  const moves = [];

  /** @returns {Promise<Analysis>} */
  async function nextSlice() {
    try {
      return await request({ type: "analysis", game, seq, from: moves.length });
    } catch (error) {
      if (!(error instanceof Refused && error.code === "stale")) throw error;
      // A review is stored as a hint: another tab's, or this one's if its reply was lost.
      /** @type {Game} */
      const now = await request({ type: "resume", game, since: seq });
      const hasMoved = now.actions?.some((action) => !["hint", "resign"].includes(action));
      if (hasMoved || now.seq <= seq) throw error;
      seq = now.seq;
      return nextSlice();
    }
  }

  while (!signal.aborted) {
    try {
      const slice = await nextSlice();
      if (signal.aborted) return;
      seq = slice.seq;
      moves.push(...slice.moves);
      yield { ...slice, moves };
      if (slice.summary) return;
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof Refused && error.passing) || error.reason === "solver_failed")
        throw error;
      yield error;
      await pause(RETRY_MS, signal);
    }
  }
}
