/** Eight columns. The foundations and the cells lie above them, or beside them on a low screen. */

import { CARD_RATIO, indexHeight } from "../../table/cards.js";
import { runOf, VACANCY } from "./predict.js";

/** @import {Box, Piece, Room, Scene, Slot} from "../../table/scene.js" */
/** @typedef {{x: number, y: number}} Point */
/**
 * @typedef {object} Frame
 * @property {number} width of a card
 * @property {number} step from one column to the next
 * @property {Point} columns where the first begins
 * @property {Point[][]} groups the four places on the left, and the four on the right
 */

const SUITS = [..."CDHS"];
const RANKS = [..."A23456789TJQK"];
const WIDEST_CARD = 116;
const FINGER_STRIP = 36;
const TOUCH_STRIP = 24;
const LEGIBLE_STRIP = 15;
const MARGIN = 4;

/** @param {Room} room @param {number} across how many piles lie side by side @param {number} most */
function grid(room, across, most) {
  const fitting = (room.width - MARGIN) / across;
  const width = Math.min(WIDEST_CARD, most, fitting * 0.93);
  const step = Math.min(fitting, width * 1.2);
  return { width, step, left: (room.width - (across - 1) * step - width) / 2 };
}

/** @param {Room} room @returns {Frame} */
function pilesAbove(room) {
  const { width, step, left } = grid(room, 8, room.height / 7.3);
  const y = MARGIN + width * 0.12;
  // Each four close up, which leaves a gap between them.
  const apart = width + (step - width) * 0.4;
  const firsts = [left, left + 7 * step - 3 * apart];
  return {
    width,
    step,
    columns: { x: left, y: y + width * (CARD_RATIO + 0.25) },
    groups: firsts.map((x) => SUITS.map((_, n) => ({ x: x + n * apart, y }))),
  };
}

/** @param {Room} room @returns {Frame} */
function pilesBeside(room) {
  const { width, step, left } = grid(room, 10.3, (room.height - 5 * MARGIN) / 4 / CARD_RATIO);
  const apart = width * CARD_RATIO + MARGIN;
  const firsts = [left, left + 9.3 * step];
  return {
    width,
    step,
    columns: { x: left + 1.15 * step, y: MARGIN },
    groups: firsts.map((x) => SUITS.map((_, n) => ({ x, y: MARGIN + n * apart }))),
  };
}

/** A long column squeezes the cards that cannot move first, and then its run.
 * @param {Slot} slot @param {string[]} cards @param {Room} room @returns {Piece[]} */
function column({ pile, x, y, width }, cards, room) {
  const free = room.height - MARGIN - y - width * CARD_RATIO;
  const stuck = cards.length - runOf(cards).length;
  const running = cards.length - stuck - 1;
  const roomy = Math.max(
    Math.min(FINGER_STRIP, width * 0.75),
    width * 0.38,
    indexHeight(width, room.largeIndex),
  );
  const even = Math.min(roomy, free / Math.max(1, cards.length - 1));
  const spared = (free - stuck * LEGIBLE_STRIP) / Math.max(1, running);
  const wide = Math.max(even, Math.min(TOUCH_STRIP, spared));
  const narrow = Math.min(even, (free - running * wide) / Math.max(1, stuck));
  return cards.map((code, index) => {
    const top = y + Math.min(index, stuck) * narrow + Math.max(0, index - stuck) * wide;
    const strip = index === cards.length - 1 ? undefined : index < stuck ? narrow : wide;
    return { code, pile, index, x, y: top, width, strip };
  });
}

/** A drop anywhere on four piles counts for the one that takes the card.
 * @param {Point[]} group @param {number} width @returns {Box} */
const zoneOf = ([first, , , last], width) => ({
  ...first,
  width: last.x - first.x + width,
  height: last.y - first.y + width * CARD_RATIO,
});

/** @param {import("./predict.js").View} view @param {Room} room @returns {Scene} */
export function layout(view, room) {
  const low = room.height < 480 && room.width > room.height * 1.25;
  const { width, step, groups, columns: start } = (low ? pilesBeside : pilesAbove)(room);
  const [far, near] = room.leftHanded ? groups.reverse() : groups;

  const columns = view.columns.map((_, n) => {
    const at = { x: start.x + n * step, y: start.y, width };
    return { ...at, pile: `${n + 1}`, zone: { ...at, height: room.height - at.y } };
  });
  const foundations = SUITS.map((mark, n) => {
    return { ...far[n], width, pile: `F${mark}`, mark, zone: zoneOf(far, width) };
  });
  const cells = near.map((at, n) => {
    const pile = n === view.cells.indexOf(null) ? VACANCY : `C${n + 1}`;
    return { ...at, width, pile, zone: zoneOf(near, width) };
  });

  const founded = foundations.flatMap(({ pile, x, y, mark }, n) =>
    RANKS.slice(0, view.foundations[n]).map((rank, index, ranks) => {
      const covered = index < ranks.length - 1;
      return { code: rank + mark, pile, index, x, y, width, covered, buried: covered };
    }),
  );
  const held = cells.flatMap(({ pile, x, y }, n) => {
    const code = view.cells[n];
    return code ? [{ code, pile, index: 0, x, y, width }] : [];
  });
  const above = room.leftHanded ? [...cells, ...foundations] : [...foundations, ...cells];
  return {
    pieces: [
      ...founded,
      ...held,
      ...columns.flatMap((slot, n) => column(slot, view.columns[n], room)),
    ],
    slots: [...above, ...columns],
    jumps: held.length ? { w: held.map(({ pile }) => pile) } : {},
    rows: [above, columns].map((slots) => slots.map(({ pile }) => pile)),
  };
}
