/** The top of every page that is a table: the way home, and what is being played. */

import { div, h } from "../lib/dom.js";
import { formatClock, formatDate, t } from "../lib/i18n.js";
import { icon } from "./icons.js";

/** @param {Pick<import("#messages").Deal, "mode" | "date" | "difficulty">
 *   & {ghost?: string | null, round?: number | null}} deal
 * @param {string | null} [numbered] its name, if it is known by a number */
export function dealName({ mode, date, difficulty, ghost, round }, numbered) {
  const named = ghost && ghost !== "bot" ? "challenge" : mode;
  const kind = date
    ? formatDate(date, { day: "numeric", month: "short" })
    : numbered || t(`mode.${named}`, { round: round ?? 0 });
  return difficulty ? `${kind} · ${t(`difficulty.${difficulty}`)}` : kind;
}

/** @param {string} variant @param {Node | string} detail @param {...Node} figures */
export function heading(variant, detail, ...figures) {
  return div(
    "game-head",
    h("a", { class: "tool", href: "./", "aria-label": t("game.home") }, icon("home")),
    div("game-title", h("h1", {}, t(`variant.${variant}`)), h("p", {}, detail)),
    h("dl", { class: "figures" }, figures),
  );
}

/** A labelled number for the heading. @param {string} name */
export function figure(name) {
  const value = h("dd", { "data-figure": name });
  const element = div(`figure-${name}`, h("dt", {}, t(`figure.${name}`)), value);
  /** @param {string | number} text */
  const set = (text) => {
    if (value.textContent !== `${text}`) value.textContent = `${text}`;
  };
  return { element, set };
}

/** From an hour on, "1h04": a phone's heading has no room for the seconds. @param {number} ms */
export const shortClock = (ms) => formatClock(ms).replace(/^(\d+):(\d+):\d+$/, "$1h$2");
