/** What the review says of one move. */

import { h, p, span } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { reasonOf } from "../screen/reasons.js";
import { actionName } from "../screen/words.js";

/** @import {Analysis} from "#messages" */

/**
 * @param {import("../games/types.js").Family} family
 * @param {import("./own-line.js").Reading} reading @param {string} place which move it is
 * @param {string} move @param {Analysis | undefined} analysis it may not have come so far
 * @param {number} at
 */
export function verdictOn({ about, rules }, reading, place, move, analysis, at) {
  const played = t("review.played", { move: actionName(rules, move) });
  const judgement = analysis?.moves[at];
  if (!judgement) return [h("h2", {}, place), h("p", {}, played)];
  const { better } = judgement;
  const { kind, text } = reading.grade(analysis, at);
  const luck = Math.round(judgement.luck);
  return [
    h("h2", {}, span("", place), " ", h("span", { class: "grade", "data-kind": kind }, text)),
    p(better ? "played" : "", played),
    better &&
      p(
        "better",
        h("b", {}, t("review.better", { move: actionName(rules, better.move) })),
        " ",
        reasonOf(about, better, t("review.yours")),
      ),
    !better &&
      luck !== 0 &&
      h("p", {}, t(luck > 0 ? "review.gave" : "review.took", { count: Math.abs(luck) })),
  ];
}
