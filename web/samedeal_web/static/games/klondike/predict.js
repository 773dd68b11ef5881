/** What Klondike moves do to the cards in view. A card that only the server can name is "?". */

/**
 * @typedef {object} View
 * @property {number[]} down
 * @property {string[][]} columns
 * @property {number[]} foundations
 * @property {string[]} waste
 * @property {number} stock
 * @property {number} draw_size
 * @property {boolean} redeals
 */

const RANKS = "A23456789TJQK";
const SUITS = "CDHS";
const FOUNDATION_POINTS = 10;
const TURN_POINTS = 5;
const STOCK_POINTS = 5;

/** @param {string} card */
const rank = (card) => RANKS.indexOf(card[0]) + 1;
/** @param {string} card */
const suit = (card) => SUITS.indexOf(card[1]);
/** @param {string} card */
const isRed = (card) => "DH".includes(card[1]);
/** @param {string} card */
const isKnown = (card) => card !== "?";

/** @param {View} view */
export const won = ({ foundations }) => foundations.every((height) => height === RANKS.length);

/** Whether a card has turned up that the server has yet to name. @param {View} view */
export const awaitsCard = ({ columns, waste }) => ![...columns.flat(), ...waste].every(isKnown);

/** The cards that can go to their foundations, lowest first. @param {View} view */
function homeward({ columns, waste, foundations }) {
  return [...columns, waste]
    .flatMap((pile) => pile.slice(-1))
    .filter((card) => rank(card) === foundations[suit(card)] + 1)
    .sort((a, b) => rank(a) - rank(b));
}

/** @param {string} card @param {string | undefined} base */
const builds = (card, base) =>
  base ? rank(card) === rank(base) - 1 && isRed(card) !== isRed(base) : card[0] === "K";

/** @param {View} view @returns {string[]} */
export function moves(view) {
  if (won(view)) return [];
  const { columns, foundations, waste } = view;
  const tops = foundations.flatMap((height, n) => (height ? [RANKS[height - 1] + SUITS[n]] : []));
  const movable = [...columns.flat(), ...waste.slice(-1), ...tops].filter(isKnown);
  const found = homeward(view).map((card) => `${card}:F`);
  for (const [n, column] of columns.entries()) {
    for (const card of movable) if (builds(card, column.at(-1))) found.push(`${card}:${n + 1}`);
  }
  if (view.stock) found.push("draw");
  else if (view.redeals && waste.length) found.push("redeal");
  return found;
}

/** @param {View} before @param {string} move a legal one
 * @returns {import("../types.js").Outcome<View>} */
export function play(before, move) {
  const view = structuredClone(before);
  if (move === "redeal")
    return { view: { ...view, waste: [], stock: view.waste.length }, points: 0 };
  if (move === "draw") {
    const drawn = Math.min(view.draw_size, view.stock);
    view.waste.push(...Array(drawn).fill("?"));
    view.stock -= drawn;
    return { view, points: 0 };
  }
  const [card, target] = move.split(":");
  const source = view.columns.findIndex((column) => column.includes(card));
  let run = [card];
  let points = 0;
  if (source >= 0) {
    const column = view.columns[source];
    run = column.splice(column.indexOf(card));
    if (!column.length && view.down[source]) {
      view.down[source]--;
      column.push("?");
      points += TURN_POINTS;
    }
  } else if (view.waste.at(-1) === card) {
    view.waste.pop();
    points += STOCK_POINTS;
  } else {
    view.foundations[suit(card)]--;
    points -= FOUNDATION_POINTS;
  }
  if (target === "F") {
    view.foundations[suit(card)]++;
    points += FOUNDATION_POINTS;
  } else {
    view.columns[Number(target) - 1].push(...run);
  }
  return { view, points };
}

/** @param {string} move */
export function route(move) {
  const [card, target] = move.split(":");
  return target ? { card, pile: target === "F" ? home(card) : target } : null;
}

/** @param {string} card */
const home = (card) => `F${card[1]}`;

export const sends = { f: home };

/** @param {string} name */
export function pile(name) {
  if (name.startsWith("F")) return { kind: "foundation", suit: name[1] };
  return Number(name) ? { kind: "column", number: name } : { kind: name };
}

/** Looking through a stock without limit is free. @param {View} view @param {string} move */
export const isFree = ({ redeals }, move) => redeals && (move === "draw" || move === "redeal");

/** No card is left that would need this one to lie on. @param {View} view @param {string} card */
function isSafeHome({ foundations }, card) {
  const others = foundations.filter((_, n) => isRed(`A${SUITS[n]}`) !== isRed(card));
  return rank(card) <= 2 || Math.min(...others) >= rank(card) - 1;
}

/** A card's moves, the obvious one first. Tapping again takes it on to the next column.
 * @param {View} view @param {string} card */
export function choices(view, card) {
  const source = view.columns.findIndex((column) => column.includes(card));
  const settledKing = card[0] === "K" && view.down[source] === 0;
  /** @param {string} move */
  const order = (move) => {
    if (move.endsWith("F")) return settledKing || isSafeHome(view, card) ? -1 : 8;
    return (Number(move.at(-1)) - source + 5) % 7;
  };
  return moves(view)
    .filter((move) => move.startsWith(`${card}:`))
    .sort((a, b) => order(a) - order(b));
}

/** Moves that cannot spoil a win. In a draw of three, a card off the waste shifts every later draw.
 * @param {View} view */
export function safeMoves(view) {
  return homeward(view)
    .filter(
      (card) => isSafeHome(view, card) && (view.draw_size === 1 || card !== view.waste.at(-1)),
    )
    .map((card) => `${card}:F`);
}

/**
 * The moves that finish a game which can no longer be lost, or null.
 * With cards left in the stock only a draw of one with redeals is sure. The line then stops at the
 * end of the stock, where every card is known: ask again there.
 * @param {View} start @returns {string[] | null}
 */
export function finish(start) {
  if (start.down.some(Boolean) || awaitsCard(start) || won(start)) return null;
  if (start.stock)
    return start.redeals && start.draw_size === 1 ? Array(start.stock).fill("draw") : null;
  const line = [];
  let view = start;
  /** @type {string[]} */
  let stock = [];
  let passInVain = false;
  while (!won(view)) {
    const [card] = homeward(view);
    if (card) {
      line.push(`${card}:F`);
      view = play(view, `${card}:F`).view;
      passInVain = false;
    } else if (stock.length) {
      line.push("draw");
      view = { ...view, waste: [...view.waste, ...stock.splice(0, view.draw_size)] };
    } else if (view.redeals && !passInVain) {
      line.push("redeal");
      stock = [...view.waste];
      view = { ...view, waste: [] };
      passInVain = true;
    } else {
      return null;
    }
  }
  return line;
}
