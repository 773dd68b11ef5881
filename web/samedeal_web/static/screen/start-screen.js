/** What stands on the felt in place of a game: card backs, and a few words. */

import { div, h, useStyles } from "../lib/dom.js";
import { cardElement } from "../table/cards.js";
import { heading } from "./heading.js";

/** @param {string} variant @param {string} detail @param {...import("../lib/dom.js").Child} words */
export async function startScreen(variant, detail, ...words) {
  await useStyles("start");
  const backs = Array.from({ length: 5 }, () => h("div", {}, cardElement(null)));
  return div(
    "game felt",
    heading(variant, detail),
    div("start", div("start-fan", backs), div("start-text", ...words)),
  );
}
