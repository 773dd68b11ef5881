/** The review of a game as a whole: its totals, and the moves to look at. */

import { div, fill, h, span } from "../lib/dom.js";
import { formatPercent, t } from "../lib/i18n.js";

/** @import {Analysis, Summary} from "#messages" */
/** @import {Reading} from "./own-line.js" */

/** @param {Reading} reading */
export function totals({ total }) {
  const values = { accuracy: h("dd", {}, "…"), [total.name]: h("dd", {}, "…") };
  const parts = Object.entries(values).map(([name, value]) =>
    div(name, h("dt", {}, t(`review.${name}`)), value, h("dd", {}, t(`review.${name}.about`))),
  );
  return {
    element: h("dl", { class: "totals" }, parts),
    /** @param {Analysis} analysis @param {Summary} summary */
    set(analysis, summary) {
      fill(values.accuracy, summary.choices ? formatPercent(summary.accuracy / 100) : "–");
      fill(values[total.name], total.of(analysis, summary));
    },
  };
}

/** @param {Reading} reading @param {Analysis} analysis a whole one
 * @param {(at: number) => number} numberOf @param {(at: number) => void} choose */
export function momentList(reading, analysis, numberOf, choose) {
  const buttons = reading
    .moments(analysis)
    .map(({ at, kind, text }) =>
      h(
        "button",
        { type: "button", "data-at": at, "data-kind": kind, onclick: () => choose(at) },
        h("b", {}, t("review.move", { number: numberOf(at) })),
        " ",
        span("", text),
      ),
    );
  const title = reading.title(analysis, /** @type {Summary} */ (analysis.summary));
  return [h("h2", {}, title), div("moment-list", buttons)];
}
