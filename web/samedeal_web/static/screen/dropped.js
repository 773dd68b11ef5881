/** Says which moves were not stored, above any page, until the player has read it. */

import { VARIANTS } from "../games/index.js";
import { h, useStyles } from "../lib/dom.js";
import { plainButton } from "../lib/elements.js";
import { t, useTexts } from "../lib/i18n.js";
import { allKept, keep } from "./kept.js";
import { actionName } from "./words.js";

/** @import {Kept} from "./kept.js" */

/** @type {HTMLElement | undefined} */
let element;
let shown = "[]";

/** Two tabs may both have found that a move was dropped. @param {Kept[]} all */
function withoutRepeats(all) {
  const seen = new Set();
  return all.flatMap((kept) => {
    const steps = kept.steps.filter(({ action }, n) => {
      const step = `${kept.game} ${kept.seq + n} ${action}`;
      return !seen.has(step) && seen.add(step);
    });
    return steps.length ? { ...kept, steps } : [];
  });
}

/** @param {Kept} kept @param {number} days */
async function paragraph({ game, variant, steps, why }, days) {
  const rules = await import(`../games/${VARIANTS[variant].family}/predict.js`);
  const values = { count: steps.length, game: t(`variant.${variant}`) };
  return h(
    "p",
    { "data-game": game },
    h("b", {}, why ? t("dropped.lost", values) : t("dropped.waiting", values)),
    ` ${steps.map(({ action }) => actionName(rules, action)).join(", ")}. `,
    why ? t(`dropped.why.${why}`) : t("dropped.until", { days }),
  );
}

/** @param {[string, Kept][]} news */
function markRead(news) {
  const now = new Map(allKept());
  for (const [key, { why }] of news) {
    const kept = now.get(key);
    if (why) keep(key, null);
    else if (kept) keep(key, { ...kept, told: true });
  }
  element?.remove();
  shown = "[]";
}

/**
 * @param {[string, Kept][]} news dropped moves, and moves that wait for another player
 * @param {number} days how long those wait
 */
export async function showDropped(news, days) {
  if (JSON.stringify(news) === shown) return;
  await Promise.all([useTexts("common", "game", "dropped"), useStyles("dropped")]);
  const all = withoutRepeats(news.map(([, kept]) => kept));
  const paragraphs = await Promise.all(all.map((kept) => paragraph(kept, days)));
  shown = JSON.stringify(news);
  element?.remove();
  if (!all.length) return;
  element = h(
    "section",
    {
      class: "dropped",
      "aria-label": t("dropped.title"),
      "data-dropped": all.flatMap(({ steps }) => steps).length,
    },
    h("div", { role: "alert", tabindex: 0 }, paragraphs),
    plainButton(t("dropped.ok"), () => markRead(news), "small"),
  );
  document.querySelector("main")?.before(element);
}
