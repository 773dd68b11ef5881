/** How to read the analysis of a game that hides cards: by chances, expected points and luck. */

import { formatPercent, formatSigned, t } from "../lib/i18n.js";

/** @import {Analysis, Judgement} from "#messages" */

/** A right choice turned out badly if the cards that it showed took this much of the chance. */
const UNLUCKY_DROP = 0.15;

/** The engine's kind, or "unlucky" for a right choice that turned out badly.
 * @param {Analysis} analysis @param {number} at */
function kindAt({ moves, start, summary }, at) {
  const { kind, luck, win } = moves[at];
  const fell = luck < 0 && (moves[at - 1] ?? start).win - win >= UNLUCKY_DROP;
  return at === summary?.unlucky || (kind === "right" && fell) ? "unlucky" : kind;
}

/** Nothing, unless it was a fault that cost points. @param {Judgement} judgement */
const costOf = ({ better, cost }) =>
  better && t("review.cost", { count: Math.max(1, Math.round(cost)) });

/** @type {import("./own-line.js").Reading} */
export const byChance = {
  about: "review.about",
  total: { name: "luck", of: (_, { luck }) => formatSigned(luck) },
  outlook: (win) =>
    win === undefined ? t("review.chance") : t("review.chance.at", { chance: formatPercent(win) }),
  grade(analysis, at) {
    const kind = kindAt(analysis, at);
    const words = [t(`review.kind.${kind}`), costOf(analysis.moves[at])];
    return { kind, text: words.filter(Boolean).join(", ") };
  },
  /** The costliest choices, worst first, and then the unluckiest. */
  moments(analysis) {
    const { costliest = [], unlucky = null } = analysis.summary ?? {};
    return (unlucky === null ? costliest : [...costliest, unlucky]).map((at) => ({
      at,
      kind: kindAt(analysis, at),
      text: costOf(analysis.moves[at]) || t("review.unlucky"),
    }));
  },
  title: (_, { costliest, choices }) =>
    t(costliest.length ? "review.costliest" : choices ? "review.flawless" : "review.noChoices"),
};
