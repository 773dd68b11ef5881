// The ways to the pages before and after one of a long list. It needs the texts of "board".

import { PAGE_ROWS } from "../lib/board-feed.js";
import { div, h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";

/** @param {{offset: number, entries: unknown[], total: number}} shown
 * @param {(offset: number) => string} addressAt */
export function pager({ offset, entries, total }, addressAt) {
  const last = offset + entries.length;
  const page = (/** @type {"previous" | "next"} */ way, /** @type {number} */ start) => {
    const href = addressAt(Math.max(0, start));
    return h("a", { class: "button small", href, "data-key": way }, t(`board.${way}`));
  };
  return div(
    "note spread",
    offset > 0 && page("previous", Math.min(offset, total) - PAGE_ROWS),
    entries.length > 0 && h("p", {}, t("board.range", { first: offset + 1, last, total })),
    last < total && page("next", last),
  );
}
