/** The table in words, for screen readers, hints and reviews. */

import { hasText, t } from "../lib/i18n.js";

/** @import {Game} from "#messages" */
/** @import {Rules} from "../games/types.js" */
/** @import {Piece, Scene, Slot} from "../table/scene.js" */

/** A game's own wording of a text, if it has one. @param {string} family @param {string} key */
export const ownText = (family, key) => t(hasText(`${key}.${family}`) ? `${key}.${family}` : key);

/** @param {string} card */
export const cardName = ([rank, suit]) =>
  t("card", {
    rank: "AJQK".includes(rank) ? t(`rank.${rank}`) : rank.replace("T", "10"),
    suit: t(`suit.${suit}`),
  });

/** @param {string[]} cards */
const cardNames = (cards) => cards.map(cardName).join(", ");

/** @param {Piece} piece */
function faceName({ code, dimmed }) {
  const card = cardName(code ?? "");
  return dimmed ? t("card.covered", { card }) : card;
}

/** @param {Rules} rules @param {string} pile */
export function pileName(rules, pile) {
  const { kind, number = "", suit } = rules.pile(pile);
  return t(`pile.${kind}`, { number, suit: suit ? t(`suit.${suit}`) : "" });
}

/** @param {Rules} rules @param {Piece | Slot} thing */
export function labelOf(rules, thing) {
  const pile = pileName(rules, thing.pile);
  if ("code" in thing) return `${faceName(thing)}, ${pile}`;
  if (thing.count && thing.mark === "redeal")
    return `${pile}, ${t("pile.redeals", { count: thing.count })}`;
  if (thing.count) return `${pile}, ${t("pile.cards", { count: thing.count })}`;
  return `${pile}, ${t(thing.mark === "redeal" ? "pile.redeal" : "pile.empty")}`;
}

/** @param {Rules} rules @param {string} action a move, "undo", "hint" or "resign" */
export function actionName(rules, action) {
  if (["draw", "redeal", "undo", "hint", "resign"].includes(action)) return t(`action.${action}`);
  const { card = "", pile, partner } = rules.route(action) ?? {};
  if (partner) return t("action.pair", { card: cardName(card), partner: cardName(partner) });
  if (!pile) return t("action.alone", { card: cardName(card) });
  const { kind, number = "" } = rules.pile(pile);
  return t(`action.${kind}`, { card: cardName(card), number });
}

/** @param {Game} game @returns {string[]} */
const cardsIn = ({ table }) => JSON.stringify(table).match(/\b[2-9ATJQK][CDHS]\b/g) ?? [];

/** What an action did. @param {Rules} rules @param {string} action @param {Game} before @param {Game} after */
export function report(rules, action, before, after) {
  const known = [...cardsIn(before), rules.route(action)?.card];
  const turned = action === "undo" ? [] : cardsIn(after).filter((card) => !known.includes(card));
  const top = after.table.waste?.at(-1);
  const uncovered = top && top !== before.table.waste?.at(-1) && ![...turned, action].includes(top);
  const named = [...(rules.free?.(before.table) ?? []), ...turned, top, rules.route(action)?.card];
  const freed = rules.free?.(after.table).filter((card) => !named.includes(card));
  const parts = [
    actionName(rules, action),
    turned.length && t("say.turned", { cards: cardNames(turned) }),
    uncovered && `${t("pile.waste")}, ${cardName(top)}`,
    freed?.length && t("say.freed", { cards: cardNames(freed) }),
    after.score !== before.score && t("say.score", { score: after.score }),
  ];
  return `${parts.filter(Boolean).join(". ")}.`;
}

/** Everything in view, pile by pile. @param {Rules} rules @param {Scene} scene @param {boolean} closedColumns */
export function readOut(rules, { pieces, slots, rows }, closedColumns) {
  const names = [...new Set(rows.flat().map((pile) => pileName(rules, pile)))];
  const parts = names.flatMap((name) => {
    const piles = rows.flat().filter((pile) => pileName(rules, pile) === name);
    const slot = slots.find(({ pile }) => pile === piles[0]);
    const cards = piles.flatMap((pile) => pieces.filter((piece) => piece.pile === pile));
    if (slot && (slot.pile === "stock" || !cards.length)) return labelOf(rules, slot);
    if (!cards.length) return [];
    const down = cards.filter(({ code, buried }) => !code && !buried).length;
    const backs =
      closedColumns && rules.pile(piles[0]).kind === "column"
        ? t("say.backs")
        : t("say.down", { count: down });
    const faces = cards.filter(({ code, buried }) => code && !buried).map(faceName);
    return [name, ...(down ? [backs] : []), ...faces].join(", ");
  });
  return `${parts.join(". ")}.`;
}
