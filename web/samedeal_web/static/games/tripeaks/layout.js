/** Three peaks, with the waste and the stock below them. */

import { CARD_RATIO } from "../../table/cards.js";
import { codeOf, stockPieces } from "../../table/scene.js";

/** For each row, its places' distances from the left, in cards. */
const ROWS = [
  [1.5, 4.5, 7.5],
  [1, 2, 4, 5, 7, 8],
  [0.5, 1.5, 2.5, 3.5, 4.5, 5.5, 6.5, 7.5, 8.5],
  [0, 1, 2, 3, 4, 5, 6, 7, 8, 9],
];
const PLACES = ROWS.flatMap((columns, row) =>
  columns.map((column, n) => ({ row, column, odd: n % 2 === 1 })),
);
const LEFT_TO_RIGHT = [...PLACES.keys()].sort((a, b) => PLACES[a].column - PLACES[b].column);
const WIDEST_CARD = 132;
const THUMB_CARD = 112;
const FINGER = 45;
const FINGERTIP = 25;
/** Any wider, and a card that is free would still lie under one of the row below. */
const STEPS_A_CARD = 1.47;

/** @typedef {import("../../table/scene.js").Room} Room */
/**
 * @typedef {object} Peaks
 * @property {number} width of a card
 * @property {number} step from a card to its neighbour
 * @property {number[]} tops of the rows
 * @property {number[]} drops for each row, how much lower every other face-up card lies
 */

/** Ten cards side by side. @param {Room} room @returns {Peaks} */
function abreast(room) {
  const gap = room.width < 500 ? 1.5 : room.width / 150;
  const width = Math.min(WIDEST_CARD, (room.width - 13 * gap) / 10, room.height / (4 * CARD_RATIO));
  const height = width * CARD_RATIO;
  const rowStep = height * 0.5 + Math.min(height * 0.25, (room.height - 4 * height) / 12);
  const tops = ROWS.map((_, row) => row * rowStep);
  return { width, step: width + gap, tops, drops: [0, 0, 0, 0] };
}

/** A phone has height to spare and no width, so its cards overlap, and lie in a zigzag that leaves
 * the whole top of each free one in view. @param {Room} room @returns {Peaks} */
function staggered(room) {
  const step = (room.width - 6) / (9 + STEPS_A_CARD);
  const width = step * STEPS_A_CARD;
  const height = width * CARD_RATIO;
  const rowStep = height * (room.height > 1.5 * room.width ? 0.55 : 0.48);
  const drop = Math.max(FINGERTIP, height * 0.38);
  const tops = ROWS.map((_, row) => row * rowStep);
  return { width, step, tops, drops: [0, drop, drop, Math.max(FINGER, height * 0.6)] };
}

/** @param {import("./predict.js").View} view
 * @param {Room} room @returns {import("../../table/scene.js").Scene} */
export function layout(view, room) {
  const phone = room.width < 600 && room.height > room.width;
  const { width, step, tops, drops } = (phone ? staggered : abreast)(room);
  const height = width * CARD_RATIO;
  const peaksHeight = tops[3] + drops[3] + height;
  // Spare height goes to a stock fit for a thumb, and on a phone the rest to the note above.
  const spare = room.height - peaksHeight - 1.5 * height;
  const pileWidth = Math.max(width, Math.min(THUMB_CARD, width + spare / 4.5));
  const between = height * 0.25 + Math.max(0, Math.min(height * 0.8, spare / 8));
  const total = peaksHeight + between + pileWidth * CARD_RATIO;
  const top = (room.height - total) * (phone ? 0.85 : 0.55);
  const left = (room.width - 9 * step - width) / 2;

  const y = top + total - pileWidth * CARD_RATIO;
  const side = (room.leftHanded ? -1 : 1) * pileWidth * 0.62;
  const middle = (room.width - pileWidth) / 2;
  const mark = view.stock ? "" : "spent";
  const stock = { pile: "stock", x: middle + side, y, width: pileWidth, mark, count: view.stock };
  const waste = { pile: "waste", x: middle - side, y, width: pileWidth };

  const peaks = view.peaks.flatMap((card, place) => {
    if (card === null) return [];
    const { row, column, odd } = PLACES[place];
    const covered = card === "?";
    const drop = odd && !covered ? drops[row] : 0;
    const at = { x: left + column * step, y: top + tops[row] + drop, width };
    // In a row, a free card lies on a covered neighbour, and a lower one on a higher.
    const layer = 3 * row + Number(!covered) + Math.sign(drop);
    return [{ ...at, code: codeOf(card), pile: `peak-${place}`, index: 0, covered, layer }];
  });
  peaks.sort((a, b) => a.layer - b.layer);
  const played = 52 - view.stock - peaks.length;
  const wastePieces = Array.from({ length: played }, (_, index) => {
    const covered = index < played - 1;
    const code = codeOf(view.waste.at(index - played) ?? "?");
    return { ...waste, code, index, covered, buried: covered };
  });
  return {
    pieces: [...peaks, ...stockPieces(stock, view.stock), ...wastePieces],
    slots: [waste, stock],
    jumps: { w: ["waste"] },
    rows: [
      LEFT_TO_RIGHT.map((place) => `peak-${place}`),
      room.leftHanded ? ["stock", "waste"] : ["waste", "stock"],
    ],
  };
}
