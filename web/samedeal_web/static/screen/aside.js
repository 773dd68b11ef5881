// What stands beside a contest's table: who leads, and a button for the rest.

import { div, h } from "../lib/dom.js";
import { button } from "../site/controls.js";
import { icon } from "../site/icons.js";

/** @param {HTMLElement} standings @param {string} label @param {() => void} showMore */
export function contestAside(standings, label, showMore) {
  const attributes = { class: "everyone", "aria-label": label };
  const more = button([icon("more"), h("span", {}, label)], showMore, attributes);
  return div("race-aside", standings, more);
}
