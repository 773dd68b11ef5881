// A group's table of this month, or of an earlier one.

import { api, unlessRefused } from "../lib/api.js";
import { isDate, stepMonth } from "../lib/dates.js";
import { div, fill, h, keepingFocus, p } from "../lib/dom.js";
import { plainButton } from "../lib/elements.js";
import { errorText, formatDate, formatNumber, t } from "../lib/i18n.js";
import { pause } from "../lib/lifetime.js";
import { ranking } from "../lib/ranking.js";
import { icon } from "../site/icons.js";
import { csvButton } from "./files.js";

/** @import {GroupMonth, Player} from "#messages" */
/** @import {Visit} from "../lib/visit.js" */

const FIRST_ROWS = 20;
// Every member may be looking, and each look reads a month of every member's results.
const CALM_MS = 5000;
const CALM_MS_PER_ROW = 250;

/** @param {string} month As in "2027-03". */
export const monthName = (month) => formatDate(`${month}-01`, { month: "long", year: "numeric" });

/** @param {Visit} visit @param {{group: string, variant: string}} of @param {string} date Today's. */
export function monthPanel({ site, query, signal }, of, date) {
  let present = date.slice(0, 7);
  const asked = `${query.get("month")}-01`;
  let month = isDate(asked) && asked <= date ? asked.slice(0, 7) : present;
  let showsAll = false;
  let shown = "";
  let looks = 0;
  let calmMs = CALM_MS;

  const title = h("h2", { "aria-live": "polite", tabindex: -1 });
  const board = div("month-table");
  const [earlier, later] = /** @type {const} */ ([-1, 1]).map((step) => {
    const label = t(`groups.month.${step < 0 ? "earlier" : "later"}`);
    const onclick = () => turnTo(stepMonth(month, step));
    const attributes = { type: "button", class: "round", "aria-label": label, onclick };
    return h("button", attributes, icon(step < 0 ? "back" : "forward"));
  });

  /** @param {GroupMonth} table */
  const draw = (table) => {
    if (shown === JSON.stringify([table, showsAll])) return;
    shown = JSON.stringify([table, showsAll]);
    calmMs = Math.max(CALM_MS, table.entries.length * CALM_MS_PER_ROW);
    const showAll = () => {
      showsAll = true;
      draw(table);
    };
    keepingFocus(() => fill(board, rows(table, site.me, showsAll ? null : showAll)), board);
  };
  const look = async () => {
    const mine = ++looks;
    const path = `groups/${of.group}/${of.variant}/${month}-01/month`;
    const table = await unlessRefused(api("GET", path), (error) => {
      if (mine !== looks) return;
      if (!shown) fill(board, p("muted", errorText(error)));
      if (error.passing) refresh();
    });
    if (table && mine === looks) draw(table);
  };
  let isWaiting = false;
  const refresh = async () => {
    if (isWaiting) return;
    isWaiting = true;
    await pause(calmMs, signal);
    isWaiting = false;
    if (!signal.aborted) await look();
  };
  /** @param {string} wanted */
  const turnTo = (wanted) => {
    if (wanted !== month) {
      [month, shown, showsAll] = [wanted, "", false];
      fill(board);
    }
    title.textContent = monthName(month);
    if (month === present && document.activeElement === later) earlier.focus();
    later.disabled = month === present;
    const url = new URL(location.href);
    if (month === present) url.searchParams.delete("month");
    else url.searchParams.set("month", month);
    history.replaceState(history.state, "", url);
    look();
  };
  turnTo(month);

  const element = h(
    "section",
    { class: "panel stack" },
    div("stepper", earlier, title, later),
    board,
    div(
      "panel-foot end",
      csvButton(of, "month", () => `${month}-01`),
    ),
  );
  return {
    element,
    look,
    /** Looks again before long. */
    refresh,
    /** @param {string} wanted */
    show(wanted) {
      turnTo(wanted);
      title.focus();
    },
    /** A page that showed the present month goes on doing so. @param {string} today */
    setDate(today) {
      const follows = month === present;
      present = today.slice(0, 7);
      turnTo(follows || month > present ? present : month);
    },
  };
}

/** @param {GroupMonth} table @param {Player | null} me
 * @param {(() => void) | null} showAll Null once they are all in view. */
function rows({ entries, month, final, best_of }, me, showAll) {
  if (!entries.length) return p("muted empty", t(final ? "board.noScores" : "board.empty"));
  const first = showAll ? entries.slice(0, FIRST_ROWS) : entries;
  const mine = entries.slice(first.length).find(({ player }) => player.id === me?.id);
  const table = ranking(
    {
      caption: t("groups.month.caption", { month: monthName(month) }),
      rows: mine ? [...first, mine] : first,
      columns: [
        { title: t("groups.month.days"), cell: ({ days }) => formatNumber(days) },
        { title: t("groups.month.points"), kind: "score", cell: (row) => formatNumber(row.points) },
      ],
      me,
      gapBefore: mine,
    },
    entries.map(({ player }) => player),
  );
  const all = t("board.all", { total: entries.length });
  const rule = t("groups.month.rule", { days: best_of });
  return [
    table,
    showAll && first.length < entries.length && plainButton(all, showAll, "quiet small"),
    p("fine", final ? `${t("groups.month.final")} ${rule}` : rule),
  ];
}
