/** The line that reaches par, to step through. */

import { div, h } from "../lib/dom.js";
import { plainButton } from "../lib/elements.js";
import { t } from "../lib/i18n.js";
import { whatParIs } from "../screen/par.js";
import { scrubber } from "../screen/scrubber.js";
import { actionName } from "../screen/words.js";

/**
 * @param {import("#messages").ParLine} par @param {import("../games/types.js").Family} family
 * @param {number} ownScore @param {import("./page.js").Show} show
 * @param {() => void} leave @param {AbortSignal} signal
 */
export function parLine({ score, moves, tables }, { about, rules }, ownScore, show, leave, signal) {
  const scores = [0];
  for (const [at, move] of moves.entries())
    scores.push(scores[at] + rules.play(tables[at], move).points);

  /** @param {number} at */
  function draw(at) {
    const place = t("review.moveOf", { number: at + 1, total: moves.length });
    const words = moves[at]
      ? t("review.par.next", { place, move: actionName(rules, moves[at]) })
      : t("review.end");
    show({ table: tables[at], score: scores[at] }, words, moves[at]);
    return words;
  }

  const controls = scrubber(tables.length, null, draw, signal);
  const [title, meaning] = about.parInMoves
    ? [
        t("review.par.title.moves", { moves: t("moves", { count: score }) }),
        whatParIs(about, score),
      ]
    : [t("review.par.title", { score }), t("review.par.about", { score: ownScore })];
  const element = div(
    "par-line stack",
    h("h2", { tabindex: -1 }, title),
    h("p", {}, meaning),
    controls.element,
    div("row", plainButton(t("review.par.leave"), leave, "small")),
  );
  return { element, controls };
}
