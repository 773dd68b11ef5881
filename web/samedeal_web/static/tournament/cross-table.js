// The standings, with each entrant's points in each round. The rounds scroll sideways, past the
// names and the totals.

import { div, h, p, span } from "../lib/dom.js";
import { formatNumber, t } from "../lib/i18n.js";
import { isolated } from "../lib/names.js";
import { ranking } from "../lib/ranking.js";
import { panel } from "../site/controls.js";
import { paging } from "./paging.js";
import { redrawn, together } from "./redrawn.js";
import { hasOpened, lastOpened, mustStay } from "./schedule.js";

/** @import {Entrant, Round} from "#messages" */
/** @import {Watch} from "./watch.js" */

/** @param {Watch} watch */
export function crossTable(watch) {
  let shown = watch.tournament;
  let scrolledTo = 0;
  const scroller = h("div", {
    class: "cross-table",
    role: "group",
    tabindex: 0,
    "aria-label": t("race.standings"),
  });
  const read = () => ({
    rows: shown.standings,
    own: watch.tournament.you?.standing,
    rounds: shown.rounds.filter(hasOpened).map(({ round, state }) => ({ round, state })),
    stays: mustStay(watch.tournament),
  });
  const table = redrawn(scroller, read, ({ rows, own, rounds, stays }) => {
    if (!rows.length) return p("muted", t("tournament.nobody"));
    const apart = own && !rows.some(({ player }) => player.id === own.player.id) ? own : undefined;
    const total = (/** @type {Entrant} */ { points }) => formatNumber(points);
    const columns = rounds.map((round) => ({
      title: roundLink(watch.code, round.round),
      cell: (/** @type {Entrant} */ entrant) => cell(entrant, round, stays),
    }));
    const element = ranking({
      caption: t("race.standings"),
      rows: apart ? [...rows, apart] : rows,
      gapBefore: apart,
      me: watch.site.me,
      columns: rounds.length
        ? [{ title: t("tournament.points"), kind: "score", cell: total }, ...columns]
        : [],
    });
    if (!own?.points && !rows[0].points && rows[0].rank === 1)
      for (const rank of element.querySelectorAll("tbody .rank")) rank.replaceChildren("–");
    return element;
  });
  const sideways = p("fine", t("tournament.sideways"));
  const fit = () => {
    sideways.hidden = !fitColumns(scroller);
  };
  const pager = paging(watch, 0, (page) => {
    shown = page;
    table.update();
    fit();
    // Where rounds follow each other, the latest are of most interest.
    if (page.every_seconds && lastOpened(page) !== scrolledTo)
      scroller.scrollLeft = scroller.scrollWidth;
    scrolledTo = lastOpened(page);
  });
  const { best_of, rounds } = watch.tournament;
  const rules = redrawn(
    p("fine"),
    () => mustStay(watch.tournament),
    (stays) => [
      t("tournament.scoring"),
      best_of < rounds.length && ` ${t("tournament.scoring.best", { count: best_of })}`,
      ` ${t(stays ? "tournament.replays.later" : "tournament.replays")}`,
    ],
  );
  const content = div("stack", sideways, scroller, pager.element);
  addEventListener("resize", fit, { signal: watch.signal });
  return {
    element: panel(t("race.standings"), content, rules.element),
    update: together(rules, pager),
  };
}

/** Widens the rounds until a whole number of them fills the room beside the totals, since half of
 * "100" reads as another number. Returns whether they scroll. @param {HTMLElement} scroller */
function fitColumns(scroller) {
  const { style, scrollLeft } = scroller;
  style.removeProperty("--round");
  const widths = [...scroller.querySelectorAll("thead th")].map(widthOf);
  if (widths.length < 4 || scroller.scrollWidth <= scroller.clientWidth) return false;
  const [rank, who, total, round] = widths;
  const room = widthOf(scroller) - rank - who - total;
  style.setProperty("--round", `${room / Math.max(1, Math.floor(room / round))}px`);
  style.scrollPaddingLeft = `${rank + who + total}px`;
  if (scroller.scrollLeft !== scrollLeft) scroller.scrollLeft = scrollLeft;
  return true;
}

/** @param {Element} element */
const widthOf = (element) => element.getBoundingClientRect().width;

/** @param {string} code @param {number} round */
function roundLink(code, round) {
  const names = { "aria-label": t("race.round", { round }), "data-key": `round ${round}` };
  return h("a", { href: `tournaments/${code}/${round}`, ...names }, round);
}

/** @param {Entrant} entrant @param {Pick<Round, "round" | "state">} round
 * @param {boolean} stays Whether the reader is to stay on this page. */
function cell({ player, rounds }, { round, state }, stays) {
  const played = rounds[round - 1];
  if (!played) return span("muted", "–");
  const { game, points, counts } = played;
  const figure = counts ? points : [h("s", {}, points), span("unseen", t("tournament.dropped"))];
  if (state !== "closed") return h("i", {}, figure);
  if (stays) return figure;
  const title = t("board.watch", { name: isolated(player) });
  return h("a", { href: `replay/${game}`, title, "data-key": game }, figure);
}
