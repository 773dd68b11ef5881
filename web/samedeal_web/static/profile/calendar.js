// A month of dailies. Each day that has one leads to it.

import { offered } from "../games/index.js";
import { api } from "../lib/api.js";
import { isDate, stepMonth } from "../lib/dates.js";
import { div, fill, h, p } from "../lib/dom.js";
import { gameOptions } from "../lib/elements.js";
import { formatDate, t } from "../lib/i18n.js";
import { choice, panel } from "../site/controls.js";
import { monthButton, monthGrid } from "../site/month.js";
import { monthMedal } from "./medal.js";

/** @import {Calendar, Daily, Site} from "#messages" */

/** The month in the address, else the present one. @param {URLSearchParams} query
 * @returns {Promise<Calendar>} */
export function loadMonth(query) {
  const month = query.get("month");
  return api("GET", isDate(`${month}-01`) ? `calendar?month=${month}` : "calendar");
}

/** @param {Site} site @param {Calendar} shown
 * @param {(string | null | undefined)[]} wanted It opens on the first of these variants on offer. */
export function calendar(site, shown, wanted) {
  let variant =
    [...wanted, ...offered(site)].find((each) => site.variants.includes(each ?? "")) ?? "";
  const medal = h("div");
  const title = h("h3", { "aria-live": "polite" });
  const days = div("month");
  const turn = async (/** @type {1 | -1} */ step) => {
    shown = await api("GET", `calendar?month=${stepMonth(shown.month, step)}`);
    choose();
  };
  // So that Back, from a day's game, finds the calendar as it was left.
  const choose = () => {
    const query = new URLSearchParams({ variant, month: shown.month });
    history.replaceState(null, "", `profile?${query}`);
    draw();
  };
  const before = monthButton(-1, t("profile.monthBefore"), turn);
  const after = monthButton(1, t("profile.monthAfter"), turn);
  const draw = () => {
    fill(title, formatDate(`${shown.month}-01`, { month: "long", year: "numeric" }));
    fill(days, monthCells(shown, variant));
    fill(medal, monthMedal(shown));
    after.disabled = shown.today.slice(0, 7) <= shown.month;
  };
  const legend = ["won", "solved", "tried"].map((mark) =>
    h("span", {}, h("i", { "data-mark": mark }), t(`profile.day.${mark}`)),
  );
  draw();
  return panel(
    t("profile.calendar"),
    choice(t("label.game"), gameOptions(site), variant, (chosen) => {
      variant = chosen;
      choose();
    }),
    div("stepper", before, title, after),
    days,
    p("legend fine", legend),
    medal,
  );
}

/** @param {Calendar} calendar @param {string} variant */
function monthCells({ month, today, dailies }, variant) {
  return monthGrid(month, "narrow", (date) => {
    const day = Number(date.slice(8));
    const daily = dailies.find((each) => each.date === date && each.variant === variant);
    if (!daily) return h("span", { "aria-hidden": "true" }, date.startsWith(month) && day);
    const mark = markOf(daily);
    const label = `${formatDate(date)}: ${t(`profile.day.${mark}`)}`;
    const href = `daily/${variant}?date=${date}`;
    const names = { "aria-label": label, title: label, "aria-current": date === today && "date" };
    return h("a", { href, "data-mark": mark, ...names }, day);
  });
}

/** @param {Daily} daily */
function markOf({ mine }) {
  if (!mine) return "new";
  if (mine.won) return "won";
  return mine.solved ? "solved" : "tried";
}
