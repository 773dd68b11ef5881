/** What the table tells the player: a note in view, and a log for screen readers. */

import { div, fill, h, p } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { hasLearnt, noteLearnt } from "../lib/settings.js";
import { perch } from "./perch.js";

const LOG_LINES = 6;

/** @param {import("../games/types.js").About} about
 * @param {import("../table/table.js").Table} table */
export function notes({ family, learntAtScore }, table) {
  const log = h("div", { class: "unseen", role: "log" });
  const element = div("note");
  let isTelling = false;
  table.onDraw.add((manner) => isTelling && manner === "still" && perch(element, table.element));

  /** @param {string} text */
  function say(text) {
    log.append(h("p", {}, text));
    if (log.childElementCount > LOG_LINES) log.firstElementChild?.remove();
  }

  return {
    elements: [element, log],
    say,
    /** It stays until the next move. @param {string[]} lines the first is the gist */
    note(...lines) {
      fill(
        element,
        lines.map((line) => line && h("p", {}, line)),
      );
      isTelling = true;
      perch(element, table.element);
      say(lines.filter(Boolean).join(" "));
    },
    /** Goes back to the rule for a newcomer, or to nothing. @param {number} score */
    rest(score) {
      if (score >= learntAtScore && !hasLearnt(family)) noteLearnt(family);
      isTelling = false;
      element.style.translate = "";
      fill(element, !hasLearnt(family) && p("first-rule", t(`rule.${family}`)));
    },
  };
}
