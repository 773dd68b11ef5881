/** The table's buttons. */

import { h } from "../lib/dom.js";
import { lineIcon } from "../lib/elements.js";

const STROKES = {
  home: "M4 11l8-7 8 7v9h-5v-6H9v6H4z",
  undo: "M9 14 4 9l5-5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
  redo: "m15 14 5-5-5-5m5 5H10a5.5 5.5 0 0 0 0 11h3",
  hint: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zm1 4h4",
  deal: "M8 3h11v15H8zM4 7v15h11M13.5 7.5v6m-3-3h6",
  settings: "M4 7h9m4 0h3M4 17h3m4 0h9M15 4v6M9 14v6",
  finish: "M4 6l7 6-7 6zm9 0 7 6-7 6z",
  result: "M5 20v-8m7 8V4m7 16v-11",
  close: "M6 6l12 12M18 6 6 18",
  previous: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  play: "M7 4l13 8-13 8z",
  pause: "M8 5v14m8-14v14",
};

/** @param {keyof typeof STROKES} name */
export const icon = (name) => lineIcon("tool-icon", STROKES[name]);

/** @param {keyof typeof STROKES} name @param {string} label @param {() => unknown} onclick */
export function tool(name, label, onclick) {
  const button = h(
    "button",
    { type: "button", class: "tool", "data-action": name, onclick },
    icon(name),
    h("span", {}, label),
  );
  // A click leaves the focus where it was, so that Space goes on drawing.
  button.addEventListener("mousedown", (event) => event.preventDefault());
  return button;
}
