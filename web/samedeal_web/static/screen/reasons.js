/** Why a move is good, in plain words. Each game's folder has the words for its own facts. */

import { formatPercent, hasText, locale, t } from "../lib/i18n.js";
import { cardName } from "./words.js";

/** @import {Advice} from "#messages" */

const inTurn = new Intl.ListFormat(locale);

/** With its article, which in some languages depends on the rank. @param {string} card */
const theCard = (card) =>
  t(hasText(`card.the.${card[0]}`) ? `card.the.${card[0]}` : "card.the", { card: cardName(card) });

/** What the move does. A fact that this client has no words for is left out.
 * @param {string} family @param {Advice["facts"]} facts @returns {string} */
function whatItDoes(family, facts) {
  const phrases = [];
  for (const [n, { kind, count, card }] of facts.entries()) {
    const key = `fact.${family}.${kind}`;
    if (!hasText(key)) continue;
    const rest = hasText(`${key}.then`) ? whatItDoes(family, facts.slice(n + 1)) : "";
    phrases.push(t(rest ? `${key}.then` : key, { count, card: card ? theCard(card) : "", rest }));
    if (rest) break;
  }
  return inTurn.format(phrases);
}

/** @param {Advice} advice @param {string} otherName */
function howItCompares({ by, other, ...own }, otherName) {
  const shown = by === "score" ? Math.round : formatPercent;
  if (by && other && shown(own[by]) !== shown(other[by]))
    return t(`why.${by}`, { mine: shown(own[by]), theirs: shown(other[by]), other: otherName });
  return t("why.chance", { mine: formatPercent(own.win) });
}

/** @param {string} words */
const sentence = (words) => words && `${words[0].toUpperCase()}${words.slice(1)}.`;

/** @param {string} family @param {Advice} advice */
export const factsOf = (family, advice) => sentence(whatItDoes(family, advice.facts));

/** @param {import("../games/types.js").About} about @param {Advice} advice
 * @param {string} otherName what it is compared with */
export function reasonOf({ family, hidesNothing }, advice, otherName) {
  const [facts, figures] = [whatItDoes(family, advice.facts), howItCompares(advice, otherName)];
  // Where there is no choice or no chance, a figure would seem to be the move's own merit.
  if (hidesNothing || advice.facts.some(({ kind }) => kind === "no_play")) return sentence(facts);
  return sentence(facts ? t("why.both", { facts, figures }) : figures);
}
