/** What Pyramid moves do to the cards in view. A card that only the server can name is "?". */

/**
 * @typedef {object} View
 * @property {(string | null)[]} pyramid row by row from the top
 * @property {number} stock how many cards it has, its top one included
 * @property {string | null} top
 * @property {string[]} waste
 * @property {number} redeals
 */

const RANKS = "A23456789TJQK";
const SUM = 13;
const CARD_POINTS = 10;
/** Each place's row, and how far along that it lies. */
export const PLACES = [0, 1, 2, 3, 4, 5, 6].flatMap((row) =>
  Array.from({ length: row + 1 }, (_, along) => ({ row, along })),
);

/** @param {string} card */
const rank = (card) => RANKS.indexOf(card[0]) + 1;

/** @param {View} view */
export const won = ({ pyramid }) => !pyramid.some(Boolean);

/** Whether a card has turned up that the server has yet to name. @param {View} view */
export const awaitsCard = ({ top, waste }) => top === "?" || waste.includes("?");

/** @param {View} view @param {number} place */
export function isCovered({ pyramid }, place) {
  const left = place + PLACES[place].row + 1;
  return Boolean(pyramid[left] || pyramid[left + 1]);
}

/** @param {View} view @returns {string[]} */
export function free(view) {
  const uncovered = view.pyramid.filter((_, place) => !isCovered(view, place));
  return [...uncovered, view.waste.at(-1), view.top].flatMap((card) =>
    card && card !== "?" ? card : [],
  );
}

/** @param {string} card */
export const needsPartner = (card) => rank(card) < SUM;

/** @param {View} view @returns {string[]} */
export function moves(view) {
  if (won(view)) return [];
  const cards = free(view);
  const found = cards.filter((card) => !needsPartner(card));
  for (const low of cards) {
    for (const high of cards)
      if (rank(low) < rank(high) && rank(low) + rank(high) === SUM) found.push(`${low}+${high}`);
  }
  if (view.stock) found.push("draw");
  else if (view.redeals && view.waste.length) found.push("redeal");
  return found;
}

/** @param {View} view @returns {View} */
const withoutTop = (view) => ({ ...view, stock: view.stock - 1, top: view.stock > 1 ? "?" : null });

/** @param {View} view @param {string} move a legal one
 * @returns {import("../types.js").Outcome<View>} */
export function play(view, move) {
  const { top, waste, redeals } = view;
  if (move === "redeal") {
    const turned = { stock: waste.length, top: waste[0], waste: [], redeals: redeals - 1 };
    return { view: { ...view, ...turned }, points: 0 };
  }
  if (move === "draw")
    return { view: { ...withoutTop(view), waste: [...waste, top ?? "?"] }, points: 0 };
  const cards = move.split("+");
  const goes = (/** @type {string | null} */ card) => cards.includes(card ?? "");
  return {
    view: {
      ...(goes(top) ? withoutTop(view) : view),
      pyramid: view.pyramid.map((card) => (goes(card) ? null : card)),
      waste: waste.filter((card) => !goes(card)),
    },
    points: CARD_POINTS * view.pyramid.filter(goes).length,
  };
}

/** @param {string} move */
export function route(move) {
  if (move === "draw" || move === "redeal") return null;
  const [card, partner] = move.split("+");
  return { card, partner };
}

/** @param {View} view @param {string} card */
export const choices = (view, card) => moves(view).filter((move) => move.split("+").includes(card));

/** @param {string} name */
export function pile(name) {
  const [kind, place] = name.split("-");
  return place ? { kind: "row", number: `${PLACES[Number(place)].row + 1}` } : { kind };
}
