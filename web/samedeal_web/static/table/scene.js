/**
 * What a layout hands the table: where everything lies, in pixels.
 *
 * @typedef {{x: number, y: number, width: number, height: number}} Box
 *
 * @typedef {object} Piece A card. Later pieces lie on earlier ones.
 * @property {string | null} code null if it is face down, or too deep in the waste to be named
 * @property {string} pile
 * @property {number} index its place in the pile; a drag carries those after it
 * @property {number} x
 * @property {number} y
 * @property {number} width
 * @property {number} [strip] the height that shows, if the next card lies on it
 * @property {boolean} [fanned] only its left half shows
 * @property {boolean} [covered] out of reach
 * @property {boolean} [buried] out of sight as well
 * @property {boolean} [dimmed] covered, but there to be read
 * @property {boolean} [gone] buried, and out of the game: it fades on its way here
 *
 * @typedef {object} Slot The outline of a pile.
 * @property {string} pile
 * @property {number} x
 * @property {number} y
 * @property {number} width
 * @property {string} [mark] see markOf
 * @property {number} [count] shown on top of the pile: its cards, or under that mark its redeals
 * @property {Box} [zone] where a drop counts for it
 *
 * @typedef {object} Scene
 * @property {Piece[]} pieces
 * @property {Slot[]} slots
 * @property {string[][]} rows the piles, in the order that the arrow keys visit them
 * @property {Record<string, string[]>} [jumps] by key, the piles that it visits in turn
 *
 * @typedef {{width: number, height: number, leftHanded?: boolean, closedColumns?: boolean,
 *   largeIndex?: string}} Room
 * @typedef {(view: any, room: Room) => Scene} Layout
 */

/** The face-down stock, thicker the more it holds.
 * @param {Slot} slot @param {number} count @returns {Piece[]} */
export function stockPieces({ x, y, width }, count) {
  return Array.from({ length: count }, (_, index) => {
    const lift = Math.floor(index / 6) * Math.max(1, Math.round(width / 70));
    const buried = index % 6 !== 5 && index < count - 1;
    return { code: null, pile: "stock", index, x, y: y - lift, width, covered: true, buried };
  });
}

/** A view's card as a piece's code. @param {string} card */
export const codeOf = (card) => (card === "?" ? null : card);
