// The registry of games. Each is a folder here, and no other part of the client names one.

import { Refused } from "../lib/api.js";
import { addTexts, language } from "../lib/i18n.js";
import freecell from "./freecell/about.js";
import klondike from "./klondike/about.js";
import pyramid from "./pyramid/about.js";
import tripeaks from "./tripeaks/about.js";

/** @import {Site} from "#messages" */

/** In the order shown. */
export const GAMES = [tripeaks, klondike, freecell, pyramid];

/** Each variant, with all that is known of its game. */
export const VARIANTS = Object.fromEntries(
  GAMES.flatMap((game) =>
    Object.entries(game.variants).map(([id, variant]) => [id, { ...game, ...variant }]),
  ),
);

for (const { texts } of GAMES) addTexts(texts[language]);

/** Those that this site offers. @param {Site} site */
export function offered(site) {
  return Object.keys(VARIANTS).filter((variant) => site.variants.includes(variant));
}

/** The games that this site offers, each with its variants on offer. @param {Site} site */
export function offeredGames(site) {
  return GAMES.map(({ family }) => ({
    family,
    variants: offered(site).filter((variant) => VARIANTS[variant].family === family),
  })).filter(({ variants }) => variants.length);
}

/** The variant named in an address; throws Refused unless the site offers it.
 * @param {Site} site @param {string | null | undefined} variant */
export function checkVariant(site, variant) {
  if (variant && offered(site).includes(variant)) return variant;
  throw Refused.because("not_found", "no_variant");
}
