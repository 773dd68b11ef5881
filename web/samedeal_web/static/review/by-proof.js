/** How to read the analysis of a game that hides nothing, where a position is won or lost. */

import { formatNumber, t } from "../lib/i18n.js";

/** @import {Analysis} from "#messages" */

/** @param {Analysis} analysis @param {string} wanted */
const placesOf = ({ moves }, wanted) =>
  moves.flatMap(({ kind }, at) => (kind === wanted ? [at] : []));

/** The move that lost the win, and then those wasted.
 * @param {Analysis} analysis */
function moments(analysis) {
  return [
    ...placesOf(analysis, "mistake").map((at) => ({
      at,
      kind: "mistake",
      text: t("review.losing"),
    })),
    ...placesOf(analysis, "wasted").map((at) => ({ at, kind: "wasted", text: t("review.idle") })),
  ];
}

/** @type {import("./own-line.js").Reading} */
export const byProof = {
  about: "review.about.proof",
  total: { name: "wasted", of: (analysis) => formatNumber(placesOf(analysis, "wasted").length) },
  outlook(win) {
    if (win === undefined) return t("review.outlook");
    return t(`review.outlook.${win === 1 ? "won" : win === 0 ? "lost" : "unknown"}`);
  },
  grade({ moves, start }, at) {
    const { kind, win } = moves[at];
    if (kind === "mistake") return { kind, text: t("review.losing") };
    const before = (moves[at - 1] ?? start).win;
    if (before === 0) return { kind, text: t("review.tooLate") };
    const isKnown = before === 1 && win === 1;
    return { kind, text: isKnown ? t(`review.kind.${kind}`) : t("review.outlook.unknown") };
  },
  moments,
  title(analysis, { choices }) {
    if (analysis.start.win === 0) return t("hint.hopeless");
    if (moments(analysis).length) return t("review.faults");
    return t(choices ? "review.faultless" : "review.noChoices");
  },
};
