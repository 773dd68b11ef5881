// Today's deals on the home page: a tile for each game, with its other variants behind it.

import { offeredGames, VARIANTS } from "../games/index.js";
import { div, h, p, span } from "../lib/dom.js";
import { chip, parChip } from "../lib/elements.js";
import { t } from "../lib/i18n.js";
import { cardElement } from "../table/cards.js";
import { icon } from "./icons.js";

/** @import {Daily, Site} from "#messages" */
/** @typedef {{variant: string, daily: Daily | undefined}} Offer */

/** @param {Site} site @param {Daily[]} dailies */
export function dealTiles(site, dailies) {
  const games = offeredGames(site).map(({ variants }, n) => {
    const [first, ...others] = variants.map((variant) => ({
      variant,
      daily: dailies.find((daily) => daily.variant === variant),
    }));
    const parts = [tile(first), others.length > 0 && behind(others)];
    return h("div", { class: "game-deals", style: { "--column": n + 1 } }, parts);
  });
  return div("deals", games);
}

/** The whole of it is the link. @param {Offer} offer */
function tile({ variant, daily }) {
  const mine = daily?.mine;
  const action = t(mine ? (mine.playing ? "home.continue" : "home.result") : "home.play");
  const picture = VARIANTS[variant].picture.map(({ code, style }) =>
    h("span", { style }, cardElement(code)),
  );
  return h(
    "a",
    { class: "deal large", href: `daily/${variant}`, "data-deal": variant },
    h("div", { class: "picture", "aria-hidden": "true" }, picture),
    h("h2", {}, t(`variant.${variant}`)),
    p("about", t(`variant.${variant}.about`)),
    p("chips", daily ? facts(daily) : chip(t("home.preparing"))),
    span(`button go ${mine?.solved && !mine.playing ? "" : "primary"}`, action),
  );
}

/** They are in view once the player has begun one. @param {Offer[]} offers */
function behind(offers) {
  const links = offers.map(({ variant, daily }) =>
    h(
      "a",
      { class: "deal slim", href: `daily/${variant}`, "data-deal": variant },
      h("h3", {}, t(`variant.${variant}`)),
      p("chips", daily ? facts(daily) : chip(t("home.preparing"))),
      icon("forward"),
    ),
  );
  return h(
    "details",
    { class: "behind", open: offers.some(({ daily }) => daily?.mine) },
    h("summary", {}, t("home.variants", { count: offers.length })),
    links,
  );
}

/** A win shows its own score, and the board's beside it if help or a restart set them apart.
 * @param {Daily} daily */
function facts({ variant, difficulty, par, mine, void: isVoid }) {
  const ranked = mine?.score ?? null;
  const shown = mine?.won_score ?? (mine?.playing && mine.latest !== mine.game ? null : ranked);
  const score = shown !== null && t("site.points", { count: shown });
  const result = [mine?.solved && `✓ ${t("home.won")}`, score].filter(Boolean).join(" · ");
  return [
    difficulty && chip(t(`difficulty.${difficulty}`)),
    parChip({ variant, par }),
    isVoid && chip(t("home.void")),
    result && chip(result, "good"),
    !isVoid && ranked !== null && ranked !== shown && chip(t("games.rankedAt", { score: ranked })),
  ];
}
