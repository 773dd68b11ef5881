/** What a hint says: a move, and then why. */

import { VARIANTS } from "../games/index.js";
import { t } from "../lib/i18n.js";
import { setting } from "../lib/settings.js";
import { factsOf, reasonOf } from "./reasons.js";
import { actionName, ownText } from "./words.js";

/** Whether hints must do without the solver, which knows every card. @param {string} variant */
export const avoidsPeeking = (variant) => setting("neverPeek") && !VARIANTS[variant].hidesNothing;

/** What goes with a hint's word that there is no way left to win.
 * @param {import("#messages").Game} game */
export function lossWords({ variant, hint }) {
  if (hint?.verdict !== "unwinnable") return null;
  if (VARIANTS[variant].hidesNothing) return !hint.undos && t("hint.hopeless");
  return t(hint.undos ? "hint.lost" : "hint.never");
}

/**
 * @param {import("../games/types.js").Family} family @param {import("#messages").Game} reply
 * @returns {{move?: string, lines: string[]}}
 */
export function hintWords({ about, rules }, { hint, advice, peeked }) {
  /** @param {string} key @param {string} move */
  const naming = (key, move) => t(key, { move: actionName(rules, move) });
  if (hint?.verdict === "unwinnable") {
    if (!advice) return { lines: [] };
    // No chance of a win is quoted, now that the player knows there is none.
    const lines = [naming("hint.playOn", advice.move), factsOf(about.family, advice)];
    return { move: advice.move, lines };
  }
  const move = hint?.move ?? advice?.move;
  if (!move) return { lines: [hint ? t("hint.none") : ownText(about.family, "hint.nothing")] };
  const lines = [naming("hint.move", move)];
  if (peeked) lines.push(t("hint.peeked"), advice ? naming("hint.looked", advice.move) : "");
  else if (advice?.move === move) lines.push(reasonOf(about, advice, t("hint.runnerUp")));
  if (hint?.verdict === "unknown") lines.push(t("hint.none"));
  return { move, lines };
}
