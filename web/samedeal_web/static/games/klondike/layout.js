/** Seven columns. The other piles lie above them, beside them on a low screen, and below them, under
 * the thumb, on an upright one. */

import { CARD_RATIO, indexHeight } from "../../table/cards.js";
import { codeOf, stockPieces } from "../../table/scene.js";

/** @import {Piece, Room, Scene, Slot} from "../../table/scene.js" */
/** @import {View} from "./predict.js" */
/** @typedef {{x: number, y: number}} Point */
/**
 * @typedef {object} Frame
 * @property {number} width of a card
 * @property {number} step from one column to the next
 * @property {Point} columns where the first begins
 * @property {number} floor where they must end
 * @property {Point[]} foundations
 * @property {Point & {width: number}} stock the waste's cards are as wide
 * @property {(place: number, size: number) => Point} fan
 */

const SUITS = [..."CDHS"];
const RANKS = [..."A23456789TJQK"];
const WIDEST_CARD = 124;
const TOUCH_STRIP = 24;
const THINNEST_BACK = 2;
const THUMB_CARD = 76;
const MARGIN = 4;
/** The strips of six backs and a run from king to ace. */
const LONGEST_COLUMN = 6 * THINNEST_BACK + 12 * TOUCH_STRIP;

/** @param {Room} room @param {number} across how many piles lie side by side @param {number} most */
function grid(room, across, most) {
  const fitting = (room.width - MARGIN) / across;
  const width = Math.min(WIDEST_CARD, most, fitting * 0.93);
  const step = Math.min(fitting, width * 1.16);
  return { width, step, left: (room.width - (across - 1) * step - width) / 2 };
}

/** @param {Room} room @param {number} longest the least height that the columns' strips need
 * @returns {Frame} */
function pilesAbove(room, longest) {
  const most = Math.min(room.height / 6.2, (room.height - longest - 2 * MARGIN) / 3.2);
  const { width, step, left } = grid(room, 7, most);
  const y = MARGIN + width * 0.12;
  /** @param {number} n */
  const at = (n) => ({ x: left + n * step, y });
  const lefty = room.leftHanded;
  return {
    width,
    step,
    columns: { x: left, y: y + width * (CARD_RATIO + 0.22) },
    floor: room.height - MARGIN,
    foundations: SUITS.map((_, n) => at(lefty ? n + 3 : n)),
    stock: { ...at(lefty ? 0 : 6), width },
    fan: (place, size) => at(lefty ? 1 + place / 2 : 5 - (size - 1 - place) / 2),
  };
}

/** The foundations stay on top if the longest column leaves room, so that no pile moves in play.
 * @param {Room} room @param {number} longest @returns {Frame} */
function stockBelow(room, longest) {
  const { width, step, left } = grid(room, 7, (room.height - longest - 5 * MARGIN) / 2.8);
  const full = grid(room, 7, WIDEST_CARD).width;
  const spare = room.height - LONGEST_COLUMN - 7 * MARGIN - 3 * full * CARD_RATIO;
  const roomy = spare >= 0;
  const thumb = roomy ? Math.max(width, Math.min(THUMB_CARD, width + spare / CARD_RATIO)) : width;
  const y = room.height - MARGIN - thumb * CARD_RATIO;
  const right = room.width - left - thumb;
  const lefty = room.leftHanded;
  const gap = thumb * (roomy ? 1.15 : step / width);
  const half = thumb * (roomy ? 0.55 : step / width / 2);
  // Beside the waste they close up, which leaves a gap between the two.
  const apart = roomy ? step : width + 1;
  const first = left + (roomy ? 1.5 * step : lefty ? 6 * step - 3 * apart : 0);
  return {
    width,
    step,
    columns: { x: left, y: roomy ? 4 * MARGIN + width * CARD_RATIO : MARGIN },
    floor: y - 2 * MARGIN,
    foundations: SUITS.map((_, n) => ({ x: first + n * apart, y: roomy ? 2 * MARGIN : y })),
    stock: { x: lefty ? left : right, y, width: thumb },
    fan: (place, size) => ({
      x: lefty ? left + gap + place * half : right - gap - (size - 1 - place) * half,
      y,
    }),
  };
}

/** @param {Room} room @param {number} longest @returns {Frame} */
function pilesBeside(room, longest) {
  const most = Math.min((room.height - 5 * MARGIN) / 4, room.height - longest - 2 * MARGIN);
  const { width, step, left } = grid(room, 9.3, most / CARD_RATIO);
  const height = width * CARD_RATIO;
  const ends = [left, left + 8.3 * step];
  const [far, near] = room.leftHanded ? ends.reverse() : ends;
  const stock = {
    x: near,
    y: Math.min(room.height - MARGIN - height, 3 * (height + MARGIN)),
    width,
  };
  return {
    width,
    step,
    columns: { x: left + 1.15 * step, y: MARGIN },
    floor: room.height - MARGIN,
    foundations: SUITS.map((_, n) => ({ x: far, y: MARGIN + n * (height + MARGIN) })),
    stock,
    fan: (place, size) => ({ x: near, y: stock.y - height * (1.2 + 0.4 * (size - 1 - place)) }),
  };
}

/** A long column squeezes its backs first, then its faces.
 * @param {Slot} slot @param {number} floor @param {number} down @param {string[]} cards @param {Room} room
 * @returns {Piece[]} */
function column({ pile, x, y, width }, floor, down, cards, room) {
  const free = floor - y - width * CARD_RATIO;
  const strips = Math.max(1, cards.length - 1);
  const roomyFace = Math.max(
    TOUCH_STRIP,
    Math.min(TOUCH_STRIP + 6, width * 0.6),
    width * 0.38,
    indexHeight(width, room.largeIndex),
  );
  const fittingBack = Math.max(THINNEST_BACK, (free - strips * roomyFace) / Math.max(1, down));
  const back = Math.min(width * 0.15, fittingBack);
  const backs = (room.closedColumns ? Math.min(1, down) : down) * back;
  const face = Math.min(roomyFace, (free - backs) / strips);
  const hidden = Array.from({ length: down }, (_, index) => {
    const buried = Boolean(room.closedColumns) && index < down - 1;
    const top = room.closedColumns ? y : y + index * back;
    return { code: null, pile, index, x, y: top, width, covered: true, buried };
  });
  const shown = cards.map((card, n) => {
    const strip = n < cards.length - 1 ? face : undefined;
    return { code: codeOf(card), pile, index: down + n, x, y: y + backs + n * face, width, strip };
  });
  return [...hidden, ...shown];
}

/** @param {View} view @param {Frame} frame @returns {Piece[]} */
function wastePieces({ waste, draw_size }, { fan, stock: { width } }) {
  const size = Math.min(draw_size, waste.length);
  const sideways = fan(0, 2).x !== fan(1, 2).x;
  return waste.map((card, index) => {
    const place = index - waste.length + size;
    const at = { ...fan(Math.max(0, place), size), width };
    const covered = index < waste.length - 1;
    const fanned = sideways && covered && place >= 0;
    return { ...at, code: codeOf(card), pile: "waste", index, covered, fanned, buried: place < 0 };
  });
}

/** @param {View} view @param {Room} room @returns {Scene} */
export function layout(view, room) {
  const longest = Math.max(
    ...view.columns.map(
      (cards, n) => view.down[n] * THINNEST_BACK + (cards.length - 1) * TOUCH_STRIP,
    ),
  );
  const low = room.height < 480 && room.width > room.height * 1.25;
  const arrangement = low ? pilesBeside : room.height > room.width ? stockBelow : pilesAbove;
  const frame = arrangement(room, Math.min(longest, room.height * 0.86));
  const { width, step, floor } = frame;

  const columns = view.columns.map((_, n) => {
    const at = { x: frame.columns.x + n * step, y: frame.columns.y, width };
    return { ...at, pile: `${n + 1}`, mark: "K", zone: { ...at, height: floor - at.y } };
  });
  const [first, , , last] = frame.foundations;
  const size = { width: last.x - first.x + width, height: last.y - first.y + width * CARD_RATIO };
  const foundations = SUITS.map((suit, n) => {
    return {
      ...frame.foundations[n],
      width,
      pile: `F${suit}`,
      mark: suit,
      zone: { ...first, ...size },
    };
  });
  const spent = view.redeals && view.waste.length ? "redeal" : "spent";
  const stock = {
    ...frame.stock,
    pile: "stock",
    mark: view.stock ? "" : spent,
    count: view.stock,
  };

  const founded = foundations.flatMap(({ pile, x, y, mark }, n) =>
    RANKS.slice(0, view.foundations[n]).map((rank, index, ranks) => {
      const covered = index < ranks.length - 1;
      return { code: rank + mark, pile, index, x, y, width, covered, buried: covered };
    }),
  );
  const homes = foundations.map((slot) => slot.pile);
  const numbers = columns.map((slot) => slot.pile);
  const talon = room.leftHanded ? ["stock", "waste"] : ["waste", "stock"];
  const beside = room.leftHanded ? [...talon, ...homes] : [...homes, ...talon];
  return {
    pieces: [
      ...stockPieces(stock, view.stock),
      ...wastePieces(view, frame),
      ...founded,
      ...columns.flatMap((slot, n) => column(slot, floor, view.down[n], view.columns[n], room)),
    ],
    slots: [stock, ...foundations, ...columns],
    jumps: { w: ["waste"] },
    rows:
      arrangement !== stockBelow
        ? [beside, numbers]
        : first.y < floor
          ? [homes, numbers, talon]
          : [numbers, beside],
  };
}
