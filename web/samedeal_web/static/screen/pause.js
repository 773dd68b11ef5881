/** The cover that hides the cards of a paused game. */

import { h } from "../lib/dom.js";
import { plainButton } from "../lib/elements.js";
import { t } from "../lib/i18n.js";

/** The page's place in history remembers it, so that a reload leaves the cards covered.
 * @param {string} game @param {HTMLElement} table @param {() => void} changed */
export function pauseCover(game, table, changed) {
  const resume = plainButton(t("pause.resume"), () => set(false), "gold");
  const element = h(
    "div",
    { class: "paused middle", hidden: history.state?.paused !== game },
    h("h2", {}, t("pause.title")),
    resume,
  );
  table.classList.toggle("covered-up", !element.hidden);

  /** @param {boolean} paused */
  function set(paused) {
    history.replaceState({ ...history.state, paused: paused && game }, "");
    element.hidden = !paused;
    table.classList.toggle("covered-up", paused);
    (paused ? resume : table).focus();
    changed();
  }

  return { element, isOn: () => !element.hidden, toggle: () => set(Boolean(element.hidden)) };
}
