/** The player's own moves, each with what the analysis has said of it so far. */

import { div, fill, h, p } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { moveCounts } from "../screen/frames.js";
import { scrubber } from "../screen/scrubber.js";
import { byChance } from "./by-chance.js";
import { byProof } from "./by-proof.js";
import { graph } from "./graph.js";
import { momentList, totals } from "./overview.js";
import { verdictOn } from "./verdict.js";

/** @import {Analysis, Frame, Summary} from "#messages" */

/**
 * What an analysis means, which depends on whether the game hides cards.
 * @typedef {object} Reading
 * @property {string} about the key of the text on how moves are judged
 * @property {{name: string, of: (analysis: Analysis, summary: Summary) => string}} total beside the accuracy
 * @property {(win: number | undefined) => string} outlook of a position, once that is known
 * @property {(analysis: Analysis, at: number) => {kind: string, text: string}} grade of a move
 * @property {(analysis: Analysis) => {at: number, kind: string, text: string}[]} moments the worst first
 * @property {(analysis: Analysis, summary: Summary) => string} title above those
 */

/**
 * Position n is the one before move n, and is shown with the verdict on that move.
 * @param {Frame[]} frames those that stand @param {import("../games/types.js").Family} family
 * @param {import("./page.js").Show} show @param {AbortSignal} signal
 */
export function ownLine(frames, family, show, signal) {
  const counts = moveCounts(frames, family.rules);
  // A free draw has the number of the move that it leads to.
  const numberOf = (/** @type {number} */ at) => counts[at] + 1;
  const total = frames.length > 1 ? numberOf(frames.length - 2) : 0;
  const reading = family.about.hidesNothing ? byProof : byChance;
  const sums = totals(reading);
  const chart = graph(frames.length - 1, reading.outlook, (at) => controls.go(at));
  const controls = scrubber(frames.length, chart.element, draw, signal);
  const moments = h("div", { class: "moments", role: "status" });
  const verdict = div("verdict");
  /** @type {Analysis | undefined} */
  let analysis;

  /** @param {number} at */
  function draw(at) {
    const move = frames[at + 1]?.action ?? undefined;
    const place = move
      ? t(counts[at + 1] === counts[at] ? "review.before" : "review.moveOf", {
          number: numberOf(at),
          total,
        })
      : t(at ? "review.end" : "review.deal");
    const better = analysis?.moves[at]?.better?.move;
    show(frames[at], place, better ?? move, better && move);
    fill(
      verdict,
      move ? verdictOn(family, reading, place, move, analysis, at) : [h("h2", {}, place)],
    );
    if (!move) verdict.append(p("", t(reading.about)));
    for (const button of moments.querySelectorAll("button[data-at]"))
      button.ariaCurrent = `${button.getAttribute("data-at") === `${at}`}`;
    const lines = [...verdict.children].map((line) => line.textContent?.replace(/\.$/, ""));
    return [...lines, chart.point(at)].filter(Boolean).join(". ");
  }

  /** Says something where the costliest choices will be, but not twice running to a screen reader.
   * @param {string} text @param {HTMLElement} [button] */
  function tell(text, button) {
    if (moments.textContent !== text) fill(moments, h("p", {}, text, button && " ", button));
  }

  /** @param {number} at */
  function visit(at) {
    controls.go(at);
    verdict.scrollIntoView({ block: "nearest" });
  }

  tell(t("review.progress"));
  return {
    elements: [sums.element, controls.element, moments, verdict],
    controls,
    tell,
    moments: reading.moments,
    /** @param {Analysis} soFar */
    update(soFar) {
      analysis = soFar;
      const chances = [soFar.start, ...soFar.moves].map(({ win }) => win);
      chart.draw(chances, reading.moments(soFar));
      if (soFar.summary) {
        sums.set(soFar, soFar.summary);
        fill(moments, momentList(reading, soFar, numberOf, visit));
      } else tell(t("review.progress"));
      controls.redraw();
    },
  };
}
