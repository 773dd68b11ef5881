// A tournament's standings, or one round's results, a page at a time.

import { api, unlessRefused } from "../lib/api.js";
import { div, fill, h, toast } from "../lib/dom.js";
import { errorText, formatNumber, t } from "../lib/i18n.js";
import { button } from "../site/controls.js";
import { icon } from "../site/icons.js";
import { lastOpened } from "./schedule.js";

/** @import {Tournament} from "#messages" */
/** @import {Watch} from "./watch.js" */

/**
 * The first page is live if pushes hold it. Any other is read when it is turned to, and again when
 * a round opens or closes, an entrant is removed, or the reader's own game changes.
 * @param {Watch} watch @param {number} round 0 for the standings.
 * @param {(page: Tournament) => void} draw
 */
export function paging(watch, round, draw) {
  const { limit } = watch;
  let page = 0;
  let asked = "";
  /** @type {HTMLSelectElement} */
  const ranges = h("select", {
    "aria-label": t("tournament.page"),
    onchange: () => turnTo(ranges.selectedIndex),
  });
  const [back, forward] = /** @type {const} */ (["back", "forward"]).map((way) =>
    button(icon(way), () => turnTo(page + (way === "back" ? -1 : 1)), {
      class: "round",
      "aria-label": t(`tournament.page.${way}`),
    }),
  );
  const element = div("stepper pager", back, ranges, forward);

  /** @param {number} wanted */
  function turnTo(wanted) {
    page = Math.max(0, wanted);
    return update();
  }

  async function update() {
    const { tournament } = watch;
    const { rounds, entrants, removed, you } = tournament;
    showPager(round ? rounds[round - 1].players : entrants);
    if (!page && (!round || round === lastOpened(tournament))) {
      asked = "";
      return draw(tournament);
    }
    const asking = JSON.stringify([page, rounds.map(({ state }) => state), removed, you?.games]);
    if (asking === asked) return;
    asked = asking;
    const path = `tournaments/${watch.code}?limit=${limit}&offset=${page * limit}&round=${round}`;
    const answer = await unlessRefused(api("GET", path), (error) => toast(errorText(error)));
    if (asked !== asking) return;
    if (answer) draw(answer);
    else asked = "";
  }

  /** @param {number} total */
  function showPager(total) {
    const pages = Math.max(1, Math.ceil(total / limit));
    page = Math.min(page, pages - 1);
    const range = (/** @type {number} */ n) =>
      [n * limit + 1, Math.min(total, (n + 1) * limit)].map(formatNumber).join("–");
    if (ranges.options[ranges.length - 1]?.text !== range(pages - 1))
      fill(
        ranges,
        Array.from({ length: pages }, (_, n) => h("option", {}, range(n))),
      );
    if (ranges.selectedIndex !== page) ranges.selectedIndex = page;
    element.hidden = pages < 2;
    back.setAttribute("aria-disabled", `${page === 0}`);
    forward.setAttribute("aria-disabled", `${page === pages - 1}`);
  }

  return { element, update };
}
