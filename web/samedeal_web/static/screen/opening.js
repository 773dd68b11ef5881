/** Getting a game from the server, through a restart or a deal that is not ready yet. */

import { Refused } from "../lib/api.js";
import { toast } from "../lib/dom.js";
import { errorText } from "../lib/i18n.js";
import { request } from "../lib/socket.js";
import { isPassing } from "./kept.js";

/** @import {Game} from "#messages" */

const TRIES = 20;
const PAUSE_MS = 1000;

/** It gives up with its page, or it might ask on behalf of the next player.
 * @template T @param {() => Promise<T>} ask @param {AbortSignal} signal @returns {Promise<T>} */
export async function patiently(ask, signal) {
  for (let tries = 1; ; tries++) {
    if (signal.aborted) throw Refused.playerChanged();
    try {
      return await ask();
    } catch (error) {
      if (!(error instanceof Refused && isPassing(error)) || tries === TRIES) throw error;
      toast(errorText(error));
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    }
  }
}

/** @param {string} game @param {AbortSignal} signal @returns {Promise<Game>} */
export const resume = (game, signal) => patiently(() => request({ type: "resume", game }), signal);

/** Whether a game has expired, or is not this player's.
 * @param {unknown} error @returns {error is Refused} */
export const isOutOfReach = (error) =>
  error instanceof Refused && ["no_game", "not_your_game"].includes(error.reason);

/** The game, unless it has expired or is not this player's.
 * @param {string | null | undefined} game @param {AbortSignal} signal
 * @returns {Promise<Game | null>} */
export async function resumeIfMine(game, signal) {
  try {
    return game ? await resume(game, signal) : null;
  } catch (error) {
    if (isOutOfReach(error)) return null;
    throw error;
  }
}
