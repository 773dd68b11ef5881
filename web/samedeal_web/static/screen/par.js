/** A deal's par in words. In some games it is a score, and in others a number of moves. */

import { VARIANTS } from "../games/index.js";
import { t } from "../lib/i18n.js";

/** @import {Game} from "#messages" */

/** The moves made, with par beside them if it is in moves. @param {Game} game */
export function movesAndPar({ variant, steps, deal: { par } }) {
  const moves = t("moves", { count: steps });
  return par && VARIANTS[variant].parInMoves ? t("result.movesAndPar", { moves, par }) : moves;
}

/** @param {Game} game */
export const parScore = ({ variant, deal }) => (VARIANTS[variant].parInMoves ? null : deal.par);

/** @param {Game} game */
export function underPar({ variant, status, steps, deal: { par } }) {
  if (status !== "won" || !VARIANTS[variant].parInMoves || !par || steps >= par) return null;
  return t("result.underPar", { moves: t("moves", { count: par - steps }) });
}

/** @param {import("../games/types.js").About} about @param {number} par */
export const whatParIs = ({ family, parInMoves }, par) =>
  t(parInMoves ? `par.${family}` : "result.parAbout", { par });
