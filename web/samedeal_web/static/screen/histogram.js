/** How a day's scores are spread. */

import { h, span } from "../lib/dom.js";
import { t } from "../lib/i18n.js";

/** @import {Scores} from "#messages" */

/** Nothing, if it would be a single bar. @param {Scores} scores @param {number | null} mine */
export function histogram({ buckets, median, total }, mine) {
  if (buckets.filter(({ count }) => count).length < 2) return null;
  const tallest = Math.max(...buckets.map(({ count }) => count));
  const [low, high] = [buckets[0].low, buckets[buckets.length - 1].high];
  const bars = buckets.map((bucket) =>
    h("i", {
      class: mine !== null && mine >= bucket.low && mine <= bucket.high && "mine",
      title: `${bucket.low}–${bucket.high}: ${bucket.count}`,
      style: { height: `${(100 * bucket.count) / tallest}%` },
    }),
  );
  const at = `${(100 * ((median ?? low) - low + 0.5)) / (high - low + 1)}%`;
  const label = t("result.histogram", { count: total });
  return h(
    "figure",
    { class: "histogram" },
    h("div", { role: "img", "aria-label": label }, bars, h("b", { style: { left: at } })),
    h(
      "figcaption",
      {},
      h("span", {}, low),
      span("median", t("result.median", { median: median ?? 0 })),
      h("span", {}, high),
    ),
  );
}
