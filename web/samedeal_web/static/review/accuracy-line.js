/** The line of a result that gives its accuracy. Asking for it also adds it to the statistics. */

import { VARIANTS } from "../games/index.js";
import { api, unlessRefused } from "../lib/api.js";
import { formatPercent, formatSigned, t } from "../lib/i18n.js";

/** Not on the socket, where the next game's moves would wait behind it.
 * @param {string} game one that is over @param {AbortSignal} signal */
export async function loadSummary(game, signal) {
  for (let from = 0; !signal.aborted; ) {
    /** @type {import("#messages").Analysis} */
    const { moves, summary, par } = await api("GET", `games/${game}/analysis?from=${from}`);
    if (summary) return { ...summary, par: par?.score };
    from += moves.length;
  }
}

/** Gives the par, which the analysis finds too.
 * @param {HTMLElement} line @param {import("#messages").Game} game @param {AbortSignal} signal */
export async function fillAccuracy(line, { game, variant }, signal) {
  const summary = await unlessRefused(loadSummary(game, signal), () => line.replaceChildren());
  if (!summary || signal.aborted) return;
  const { accuracy, luck, choices } = summary;
  const figures = { accuracy: formatPercent(accuracy / 100), luck: formatSigned(luck) };
  const key = VARIANTS[variant].hidesNothing ? "result.accuracyOnly" : "result.accuracy";
  line.textContent = choices ? t(key, figures) : t("review.noChoices");
  return summary.par;
}
