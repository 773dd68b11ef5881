// Fields that say beside themselves what is wrong with them.

import { div, fill, h } from "../lib/dom.js";
import { field } from "../lib/elements.js";
import { t } from "../lib/i18n.js";

const MINUTE_MS = 60_000;
const START_AHEAD_DAYS = 366;

let lastId = 0;

/** @template {HTMLElement} Input @param {string} label @param {Input} input */
export function checked(label, input) {
  const problem = h("p", { class: "problem", role: "alert", id: `problem-${++lastId}` });
  input.setAttribute("aria-describedby", problem.id);
  /** Shows the fault, or that there is none, and returns which. @param {string | false} fault */
  const blame = (fault) => {
    fill(problem, fault);
    input.setAttribute("aria-invalid", `${Boolean(fault)}`);
    if (!fault) return false;
    input.closest("details")?.setAttribute("open", "");
    input.focus();
    return true;
  };
  input.addEventListener("input", () => blame(false));
  return Object.assign(div("field", field(label, input), problem), { input, blame });
}

/** A field has no seconds, so the minute that has begun is not yet past.
 * @param {number} startsMs @param {number} nowMs */
export function startFault(startsMs, nowMs) {
  if (Number.isNaN(startsMs)) return t("organise.fault.time");
  if (startsMs + MINUTE_MS <= nowMs) return t("organise.fault.past");
  const isFar = startsMs > nowMs + START_AHEAD_DAYS * 24 * 60 * MINUTE_MS;
  return isFar && t("organise.fault.far", { days: START_AHEAD_DAYS });
}
