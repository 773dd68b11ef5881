// A month as a grid of days, for the player's calendar and the admin's.

import { addDays, monday } from "../lib/dates.js";
import { h } from "../lib/dom.js";
import { formatDate } from "../lib/i18n.js";
import { button } from "./controls.js";
import { icon } from "./icons.js";

/** The weekdays' names, then a cell for each date from the Monday of the month's first week.
 * @param {string} month @param {"narrow" | "short"} weekday @param {(date: string) => Node} cell */
export function monthGrid(month, weekday, cell) {
  const dates = Array.from({ length: 37 }, (_, n) => addDays(monday(`${month}-01`), n));
  const names = dates
    .slice(0, 7)
    .map((date) => h("b", { "aria-hidden": "true" }, formatDate(date, { weekday })));
  return [...names, ...dates.filter((date) => date.slice(0, 7) <= month).map(cell)];
}

/** @param {1 | -1} step @param {string} label @param {(step: 1 | -1) => unknown} turn */
export function monthButton(step, label, turn) {
  const arrow = icon(step < 0 ? "back" : "forward");
  return button(arrow, () => turn(step), { class: "round", "aria-label": label });
}
