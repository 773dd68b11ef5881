// What a player has done so far.

import { div, h, p } from "../lib/dom.js";
import { formatClock, formatNumber, formatPercent, t } from "../lib/i18n.js";
import { panel } from "../site/controls.js";
import { accuracyChart, percentileChart } from "./chart.js";

/** @import {DayPlacing, Profile, ReviewedGame, Streak, VariantStats} from "#messages" */

const NONE = "–";

/** @param {Streak} streak */
export function streaks({ current, best }) {
  const figure = (/** @type {string} */ label, /** @type {number} */ count) =>
    div("panel", h("dt", {}, label), h("dd", {}, t("site.days", { count })));
  return h(
    "dl",
    { class: "streaks" },
    figure(t("profile.streak"), current),
    figure(t("profile.bestStreak"), best),
  );
}

/** @param {Profile} profile @param {Record<string, DayPlacing[]>} placings by variant */
export function statistics({ stats, accuracy }, placings) {
  const played = stats.filter((each) => each.variant in placings);
  const sections = played.map((each) => ofVariant(each, placings[each.variant], accuracy));
  return panel(
    t("profile.stats"),
    played.length ? div("statistics", sections) : p("muted", t("profile.stranger")),
  );
}

/** @param {VariantStats} stats @param {DayPlacing[]} placings
 * @param {ReviewedGame[]} reviewed of every variant */
function ofVariant(
  { variant, played, won, best_score, fewest_steps, best_ms },
  placings,
  reviewed,
) {
  const figures = [
    [t("profile.played"), formatNumber(played)],
    [t("profile.winRate"), played ? formatPercent(won / played) : NONE],
    [t("profile.best"), formatNumber(best_score)],
    [t("profile.fewest"), fewest_steps === null ? NONE : formatNumber(fewest_steps)],
    [t("profile.fastest"), best_ms === null ? NONE : formatClock(best_ms)],
  ].map(([label, value]) => h("div", {}, h("dt", {}, label), h("dd", {}, value)));
  return h(
    "section",
    { "data-variant": variant },
    h("h3", {}, t(`variant.${variant}`)),
    h("dl", {}, figures),
    percentileChart(placings),
    accuracyChart(reviewed.filter((game) => game.variant === variant)),
  );
}
