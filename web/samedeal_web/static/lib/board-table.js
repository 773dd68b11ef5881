// What a board shows: its rows, why each has its rank, and what it leaves out.

import { VARIANTS } from "../games/index.js";
import { PAGE_ROWS } from "./board-feed.js";
import { h, p } from "./dom.js";
import { formatNumber, t } from "./i18n.js";
import { movesOf, rankReason, tieClock } from "./rank-reason.js";
import { ranking, replayLink } from "./ranking.js";

/** @import {Options} from "./board.js" */
/** @import {Column} from "./ranking.js" */
/** @import {Board} from "#messages" */
/** @import {Entry} from "./board-feed.js" */

/** @param {Board} board @param {Board | undefined} near @param {Options} options */
export function boardTable(board, near, options) {
  const { site, rows: most = PAGE_ROWS, closed = false, footer } = options;
  const { period, variant, leader } = board;
  const day = period === "day";
  if (day && board.void) return p("empty", t("board.void"));
  const hidden = day && board.hidden > 0 && p("note", t("board.hidden", { count: board.hidden }));
  if (!board.entries.length) {
    const none = !board.total && p("empty", emptyText(board, closed));
    return [none, hidden, footer?.(board)];
  }

  const isMine = (/** @type {Entry} */ { player }) => player.id === site.me?.id;
  const page = board.entries.slice(0, most);
  const mine = page.some(isMine) ? undefined : near?.entries.find(isMine);
  const above = mine && mine.rank <= page[0].rank && board.offset > 0;
  const { lowestWin } = VARIANTS[variant];
  const rows = (mine ? (above ? [mine, ...page] : [...page, mine]) : page).map(
    (/** @type {Entry} */ row) => ({
      ...row,
      helped: row.helped || (row.won && row.score < lowestWin),
    }),
  );
  const neighbours = (/** @type {Entry} */ row) =>
    withEarlierEqual(near?.entries.some(isMine) && isMine(row) ? near : board);
  const explain = (/** @type {(typeof rows)[0]} */ row) => {
    const reason = rankReason(row, neighbours(row), leader);
    return row.helped ? t("board.why.helped", { reason: reason || t("board.why.best") }) : reason;
  };
  const table = ranking(
    {
      caption: t(`board.caption.${period}`, { variant: t(`variant.${variant}`) }),
      rows,
      columns: columns(day, closed, neighbours),
      me: site.me,
      explain,
      gapBefore: mine && rows[above ? 1 : page.length],
    },
    [...board.entries, ...rows].map(({ player }) => player),
  );
  return [
    board.around && !page.some(isMine) && p("note", t("board.notOn")),
    table,
    footer ? footer(board) : cutNote(page.length, board.total, options.whole),
    hidden,
    rows.some(({ helped }) => helped) && helpedNote(),
    p("note", `${orderText(board)} ${t("board.tap")}`),
  ];
}

/** @param {Board} board @param {boolean} closed */
function emptyText({ period, hidden, group }, closed) {
  if (!closed) return t("board.empty");
  return t(period === "day" && !hidden && !group ? "board.nobody" : "board.noScores");
}

/** A page's first row may share its rank with the last of the page before. @param {Board} board */
function withEarlierEqual({ entries, offset }) {
  return entries[0].rank <= offset ? [entries[0], ...entries] : entries;
}

/** @param {boolean} day @param {boolean} closed @param {(row: Entry) => Entry[]} neighbours */
function columns(day, closed, neighbours) {
  /** @type {Column<Entry>[]} */
  const all = [
    { title: t("board.score"), kind: "score", cell: ({ score }) => formatNumber(score) },
    {
      title: t("board.moves"),
      kind: "minor",
      cell: (row) => formatNumber(movesOf(row) ?? 0),
      unit: (row) => t("board.movesUnit", { count: movesOf(row) ?? 0 }),
    },
    { title: t("board.time"), kind: "minor", cell: (row) => tieClock(row, neighbours(row)) },
    { title: t("board.replay"), kind: "links", cell: replayLink },
  ];
  return all.slice(0, day ? (closed ? 4 : 3) : 1);
}

/** @param {number} shown @param {number} total @param {string} [whole] */
function cutNote(shown, total, whole) {
  if (total <= shown) return null;
  const link = whole && h("a", { href: whole, "data-key": "whole" }, t("board.all", { total }));
  return p("note spread", h("span", {}, t("board.cut", { shown, total })), link);
}

function helpedNote() {
  const mark = h("span", { class: "won-mark helped", "aria-hidden": "true" }, "✓");
  return p("note", mark, " ", t("board.helped"));
}

/** @param {Board} board */
function orderText({ period, variant, entries }) {
  if (period === "week") return t("board.order.week");
  const { hidesNothing, freeDraws } = VARIANTS[variant];
  if (hidesNothing) return t("board.order.day");
  if (!freeDraws) return `${t("board.order.day")} ${t("board.order.draws")}`;
  const bySteps = "steps" in entries[0] && entries[0].steps !== null;
  return `${t("board.order.day")} ${t(bySteps ? "board.order.free" : "board.order.actions")}`;
}
