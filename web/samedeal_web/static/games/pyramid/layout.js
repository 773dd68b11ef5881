/** The pyramid, and three piles in a line: the stock, its top card face up, and the waste. They lie
 * below the pyramid on an upright screen, and beside it on any other. */

import { CARD_RATIO } from "../../table/cards.js";
import { codeOf, stockPieces } from "../../table/scene.js";
import { isCovered, PLACES } from "./predict.js";

/** @import {Room, Scene} from "../../table/scene.js" */
/** @typedef {{x: number, y: number, width: number}} Spot */
/**
 * @typedef {object} Frame
 * @property {Spot} apex
 * @property {number} step from a card to its neighbour
 * @property {number} drop from a row to the next
 * @property {Spot[]} piles the waste, the top card and the stock
 */

const DECK = 52;
const WIDEST_CARD = 124;
const THUMB_CARD = 88;
const MARGIN = 6;
/** How much of a covered card shows, in cards' widths: at least its large index. */
const [LEAST_DROP, MOST_DROP] = [0.56, 0.95];
const LEAST_HEIGHT = CARD_RATIO + 6 * LEAST_DROP;

/** @param {{row: number, along: number}} place @returns {number} its distance from the middle */
const offset = ({ row, along }) => along - row / 2;
const LEFT_TO_RIGHT = [...PLACES.keys()].sort((a, b) => offset(PLACES[a]) - offset(PLACES[b]));

/** @param {Room} room @param {number} across how many cards lie side by side
 * @param {number} down the least height, in cards' widths */
function grid(room, across, down) {
  const fitting = (room.width - MARGIN) / across;
  const width = Math.min(WIDEST_CARD, fitting * 0.94, (room.height - 2 * MARGIN) / down);
  return { width, step: Math.min(fitting, width * 1.1) };
}

/** @param {Room} room @returns {Frame} */
function pilesBelow(room) {
  const down = LEAST_HEIGHT + 0.3 + CARD_RATIO;
  const { width, step } = grid(room, 7, down);
  const spare = room.height - 2 * MARGIN - down * width;
  // Spare height goes to the rows, to piles fit for a thumb, and the rest to the note above.
  const drop = Math.min(MOST_DROP * width, LEAST_DROP * width + spare / 20);
  const thumb = Math.max(width, Math.min(THUMB_CARD, width + spare / 8));
  const total = 6 * drop + (CARD_RATIO + 0.3) * width + spare / 12 + CARD_RATIO * thumb;
  const top = (room.height - total) * 0.8;
  const y = top + total - CARD_RATIO * thumb;
  const side = room.leftHanded ? -thumb : thumb;
  const middle = (room.width - thumb) / 2;
  return {
    apex: { x: (room.width - width) / 2, y: top, width },
    step,
    drop,
    piles: [-1.2, 0.08, 1.2].map((away) => ({ x: middle + away * side, y, width: thumb })),
  };
}

/** @param {Room} room @returns {Frame} */
function pilesBeside(room) {
  const { width, step } = grid(room, 8.5, LEAST_HEIGHT);
  const height = width * CARD_RATIO;
  const drop = Math.min(height * 0.56, (room.height - 2 * MARGIN - height) / 6);
  const top = (room.height - 6 * drop - height) / 2;
  const side = room.leftHanded ? -step : step;
  const middle = (room.width - width) / 2;
  const x = middle + 3.75 * side;
  return {
    apex: { x: middle - 0.75 * side, y: top, width },
    step,
    drop,
    piles: [2.3, 1.1, 0].map((up) => ({ x, y: top + 6 * drop - up * height, width })),
  };
}

/** What the stock shows where it has no card face down. @param {import("./predict.js").View} view */
function sign({ stock, waste, redeals }) {
  if (stock) return { mark: stock > 1 ? "" : "draw", count: stock };
  return redeals && waste.length ? { mark: "redeal", count: redeals } : { mark: "spent" };
}

/** @param {import("./predict.js").View} view @param {Room} room @returns {Scene} */
export function layout(view, room) {
  const upright = room.height > room.width;
  const { apex, step, drop, piles } = (upright ? pilesBelow : pilesBeside)(room);
  const [waste, top, stock] = ["waste", "top", "stock"].map((pile, n) => ({ ...piles[n], pile }));

  const pyramid = view.pyramid.flatMap((code, place) => {
    if (!code) return [];
    const at = { x: apex.x + offset(PLACES[place]) * step, y: apex.y + PLACES[place].row * drop };
    const cover = isCovered(view, place) && { covered: true, dimmed: true, strip: drop };
    return [{ ...apex, ...at, ...cover, code, pile: `place-${place}`, index: 0 }];
  });
  const wasted = view.waste.map((card, index) => {
    const covered = index < view.waste.length - 1;
    return { ...waste, code: codeOf(card), index, covered, buried: covered };
  });
  const turned = view.top ? [{ ...top, code: codeOf(view.top), index: view.stock }] : [];
  const gone = Array.from(
    { length: DECK - pyramid.length - wasted.length - view.stock },
    (_, index) => {
      return { ...apex, code: null, pile: "gone", index, covered: true, buried: true, gone: true };
    },
  );
  const line = ["waste", "top", "stock"];
  return {
    // In this order, a card that has no name yet takes the place of the right one.
    pieces: [...wasted, ...pyramid, ...turned, ...gone, ...stockPieces(stock, view.stock - 1)],
    slots: [waste, top, { ...stock, ...sign(view) }],
    jumps: { w: ["waste"], s: ["top"] },
    rows: [
      LEFT_TO_RIGHT.map((place) => `place-${place}`),
      upright && room.leftHanded ? line.reverse() : line,
    ],
  };
}
