// A month's medal, for the days on which the player has won a daily of any game.

import { addDays, stepMonth } from "../lib/dates.js";
import { h, svg } from "../lib/dom.js";
import { t } from "../lib/i18n.js";

/** @param {import("#messages").Calendar} calendar */
export function monthMedal({ month, dailies }) {
  const won = new Set(dailies.filter(({ mine }) => mine?.solved).map(({ date }) => date)).size;
  const nextMonth = `${stepMonth(month, 1)}-01`;
  const medals = Object.entries({
    bronze: 10,
    silver: 20,
    gold: Number(addDays(nextMonth, -1).slice(8)),
  });
  const earned = medals.filter(([, days]) => won >= days).pop()?.[0];
  const next = medals.find(([, days]) => won < days);
  const words = [
    t("profile.medal.days", { count: won }),
    next && t(`profile.medal.for.${next[0]}`, { count: next[1] - won }),
  ];
  return h(
    "div",
    { class: "medal", "data-medal": earned ?? "none" },
    medalPicture(),
    h("p", {}, earned && h("b", {}, t(`profile.medal.${earned}`)), words.filter(Boolean).join(" ")),
  );
}

export function medalPicture() {
  return svg(
    "svg",
    { viewBox: "0 0 24 32", "aria-hidden": "true" },
    svg("path", { d: "M4 0h6l2 6 2-6h6l-5 13H9z" }),
    svg("circle", { cx: 12, cy: 21, r: 9.5 }),
    svg("path", { class: "pip", d: "M12 15.5l4 5.5-4 5.5-4-5.5z" }),
  );
}
