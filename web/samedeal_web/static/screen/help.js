/** Undo, hints and fresh starts: all that may count as help. */

import { agreesToHelp, mustAsk } from "./consent.js";
import { avoidsPeeking, hintWords } from "./hint-words.js";
import { isOver } from "./kept.js";
import { retry } from "./links.js";
import { sound } from "./sound.js";
import { ownText } from "./words.js";

/** @import {Game} from "#messages" */
/** @import {Family} from "../games/types.js" */
/** @import {Session} from "./session.js" */

/**
 * @param {Session} session @param {Family} family
 * @param {{note: (...lines: string[]) => void, point: (move: string) => void, lost: () => void}} show
 */
export function helpWith(session, family, { note, point, lost }) {
  const barred = () => !session.game.allows_help;
  const sayBarred = () => note(ownText(family.about.family, "help.barred"));
  const undoNow = () => session.wish(({ depth }) => (depth && !session.isWon ? "undo" : null));

  async function undo() {
    sound("undo");
    session.cancelTaps();
    if (family.about.hidesNothing || (!barred() && !mustAsk(session.game))) return undoNow();
    let isHelp = false;
    await session.wish(
      ({ depth }) => {
        isHelp = depth > 0 && session.undoIsHelp;
        return depth && !isHelp ? "undo" : null;
      },
      { calm: true },
    );
    if (isHelp && barred()) sayBarred();
    else if (isHelp && (await agreesToHelp(session.game))) undoNow();
  }

  /** @param {boolean} peek
   * @returns {Promise<Game | null | undefined>} nothing too if the player has moved on since */
  async function ask(peek) {
    if (barred()) return void sayBarred();
    if (isOver(session.game) || !(await agreesToHelp(session.game))) return;
    const reply = await session.wish(() => "hint", { calm: true, peek });
    return session.busy ? undefined : reply;
  }

  /** @param {Game} reply */
  function explain(reply) {
    const { move, lines } = hintWords(family, reply);
    if (move) point(move);
    note(...lines);
    if (reply.hint?.verdict === "unwinnable") lost();
  }

  return {
    undo,
    async hint() {
      const reply = await ask(!avoidsPeeking(session.game.variant));
      if (reply) explain(reply);
    },
    /** It peeks whatever the setting, and its button then says so. */
    async backToWinnable() {
      // The second tap of two finds the first at work.
      if (session.busy) return;
      const reply = session.game.hint?.undos ? session.game : await ask(true);
      if (reply?.hint?.undos) session.playAll(Array(reply.hint.undos).fill("undo"));
      else if (reply) explain(reply);
    },
    async restart() {
      if (await agreesToHelp(session.game)) await retry(session.game, 0);
    },
  };
}
