/** Deals that are known by a number, in the games that have them. */

import { t } from "../lib/i18n.js";
import { VARIANTS } from "./index.js";

/** The number of the deal that a seed names, if it does.
 * @param {string} variant @param {string | null | undefined} seed */
export function numberOf(variant, seed) {
  const { numbered } = VARIANTS[variant];
  if (!numbered || !seed?.startsWith(numbered.prefix)) return null;
  const digits = seed.slice(numbered.prefix.length);
  return /^[1-9]\d*$/.test(digits) && Number(digits) <= numbered.last ? Number(digits) : null;
}

/** "Deal #11982", with no separator, as players write it.
 * @param {string} variant @param {string | null | undefined} seed */
export function numberName(variant, seed) {
  const number = numberOf(variant, seed);
  return number ? t("deal.number", { number: `${number}` }) : null;
}
