/** What FreeCell moves do. Every card is in view, so nothing waits for the server. */

/** @typedef {{columns: string[][], cells: (string | null)[], foundations: number[]}} View */

const RANKS = "A23456789TJQK";
const SUITS = "CDHS";
const CARD_POINTS = 10;
/** The pile that a move to a cell fills: whichever is the first empty one. */
export const VACANCY = "C";

/** @param {string} card */
const rank = (card) => RANKS.indexOf(card[0]) + 1;
/** @param {string} card */
const suit = (card) => SUITS.indexOf(card[1]);
/** @param {string} card */
const isRed = (card) => "DH".includes(card[1]);
/** @param {string} card @param {string | undefined} base */
const builds = (card, base) =>
  Boolean(base && rank(card) === rank(base) - 1 && isRed(card) !== isRed(base));
/** @param {string} card */
const home = (card) => `F${card[1]}`;

/** @param {View} view */
export const won = ({ foundations }) => foundations.every((height) => height === RANKS.length);

export const awaitsCard = () => false;

/** The cards that lie in order at a column's end. @param {string[]} column */
export const runOf = (column) =>
  column.slice(column.findLastIndex((card, n) => !builds(card, column[n - 1])));

/** The cards with none on them. @param {View} view */
export const free = ({ columns, cells }) => [
  ...columns.flatMap((column) => column.slice(-1)),
  ...cells.flatMap((card) => card ?? []),
];

/** The cards that can go to their foundations, lowest first. @param {View} view */
const homeward = (view) =>
  free(view)
    .filter((card) => rank(card) === view.foundations[suit(card)] + 1)
    .sort((a, b) => rank(a) - rank(b));

/** The most cards that move as one. @param {View} view @param {string[]} target */
function longestMove({ columns, cells }, target) {
  const empty = columns.filter((column) => !column.length && column !== target);
  return (cells.filter((card) => !card).length + 1) * 2 ** empty.length;
}

/** Each way to build on a column, were there no limit to a run. @param {View} view */
function fits(view) {
  const runs = [...view.columns.map(runOf), ...view.cells.map((card) => (card ? [card] : []))];
  const heads = runs.flatMap((run) => run.map((card, n) => ({ card, size: run.length - n })));
  return view.columns.flatMap((column, n) => {
    const most = longestMove(view, column);
    return heads
      .filter(({ card }) => !column.length || builds(card, column.at(-1)))
      .map((head) => ({ ...head, pile: `${n + 1}`, most }));
  });
}

/** @param {View} view @returns {string[]} */
export function moves(view) {
  const lasts = view.columns.flatMap((column) => column.slice(-1));
  return [
    ...homeward(view).map((card) => `${card}:F`),
    ...fits(view).flatMap(({ card, pile, size, most }) => (size > most ? [] : `${card}:${pile}`)),
    ...(view.cells.includes(null) ? lasts.map((card) => `${card}:${VACANCY}`) : []),
  ];
}

/** @param {View} before @param {string} move a legal one
 * @returns {import("../types.js").Outcome<View>} */
export function play(before, move) {
  const view = structuredClone(before);
  const { columns, cells, foundations } = view;
  const [card, target] = move.split(":");
  const source = columns.find((column) => column.includes(card));
  const run = source?.splice(source.indexOf(card)) ?? [card];
  if (!source) cells[cells.indexOf(card)] = null;
  if (target === "F") foundations[suit(card)]++;
  else if (target === VACANCY) cells[cells.indexOf(null)] = card;
  else columns[Number(target) - 1].push(...run);
  return { view, points: target === "F" ? CARD_POINTS : 0 };
}

/** @param {string} move */
export function route(move) {
  const [card, target] = move.split(":");
  return target ? { card, pile: target === "F" ? home(card) : target } : null;
}

export const sends = { f: home, c: () => VACANCY };

/** @param {string} name */
export function pile(name) {
  if (name === VACANCY) return { kind: "vacancy" };
  if (name.startsWith("C")) return { kind: "cell", number: name[1] };
  if (name.startsWith("F")) return { kind: "foundation", suit: name[1] };
  return { kind: "column", number: name };
}

/** No card is left that would need this one to lie on. @param {View} view @param {string} card */
function isSafeHome({ foundations }, card) {
  const others = foundations.filter((_, n) => isRed(`A${SUITS[n]}`) !== isRed(card));
  return rank(card) <= 2 || Math.min(...others) >= rank(card) - 1;
}

/** A card's moves, the obvious one first: home if that is safe, onto a card, home, to a cell, to an
 * empty column. @param {View} view @param {string} card */
export function choices(view, card) {
  const { columns } = view;
  const source = columns.findIndex((column) => column.includes(card));
  const depth = columns[source]?.indexOf(card);
  // Or else taps would send it to and fro between the two cards that it fits.
  const isSettled = builds(card, columns[source]?.[depth - 1]);
  /** @param {string} move */
  const order = (move) => {
    const target = move.slice(-1);
    if (target === "F") return isSettled || isSafeHome(view, card) ? -1 : 10;
    // A king leaves a cell only for an empty column, so it may as well go there now.
    if (target === VACANCY) return card[0] === "K" && depth ? 30 : 11;
    const away = (Number(target) - source + 6) % 8;
    return columns[Number(target) - 1].length ? away : 20 + away;
  };
  return moves(view)
    .filter((move) => move.startsWith(`${card}:`))
    .sort((a, b) => order(a) - order(b));
}

/** @param {View} view @param {string} card @param {string} [pile] */
export function whyNot(view, card, pile) {
  const [roomiest] = fits(view)
    .filter((fit) => fit.card === card && (!pile || fit.pile === pile))
    .sort((a, b) => b.most - a.most);
  if (!roomiest || roomiest.size <= roomiest.most) return;
  return { text: "say.tooLong", size: roomiest.size, count: roomiest.most };
}

/** Moves that cannot spoil a win. @param {View} view */
export const safeMoves = (view) =>
  homeward(view)
    .filter((card) => isSafeHome(view, card))
    .map((card) => `${card}:F`);

/** The moves that win if every card can go straight home, or null.
 * @param {View} start @returns {string[] | null} */
export function finish(start) {
  const line = [];
  let view = start;
  for (let [card] = homeward(view); card; [card] = homeward(view)) {
    line.push(`${card}:F`);
    view = play(view, `${card}:F`).view;
  }
  return line.length && won(view) ? line : null;
}
