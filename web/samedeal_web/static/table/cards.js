/** Cards as elements. Each has a classic face and a large-index one; the style sheet shows one. */

import { portrait } from "./courts.js";
import { rankGlyph, suitGlyph } from "./glyphs.js";

export const CARD_RATIO = 1.4;

/** How far down a card its index reaches, in pixels. cards.css has the same numbers.
 * @param {number} width @param {string} [largeIndex] the setting */
export function indexHeight(width, largeIndex) {
  const large = largeIndex === "on" || (largeIndex !== "off" && width < 88);
  return width * (large ? 0.52 : 0.34);
}

/** Rows of pips, as fractions of the field's height: [in pairs, in the middle].
 * @type {Record<string, number[][]>} */
const PIPS = {
  2: [[], [0, 1]],
  3: [[], [0, 0.5, 1]],
  4: [[0, 1], []],
  5: [[0, 1], [0.5]],
  6: [[0, 0.5, 1], []],
  7: [[0, 0.5, 1], [0.25]],
  8: [
    [0, 0.5, 1],
    [0.25, 0.75],
  ],
  9: [[0, 1 / 3, 2 / 3, 1], [0.5]],
  T: [
    [0, 1 / 3, 2 / 3, 1],
    [1 / 6, 5 / 6],
  ],
};

/** @type {Record<string, string>} */
const SIGNS = {
  draw: "M72 70H30M47 52L29 70l18 18",
  redeal: "M70 58a23 23 0 1 0 3 14m-1-28v16H56",
  spent: "M36 56l28 28m0-28L36 84",
};

/** @param {string} code */
function pips([rank, suit]) {
  if (rank === "A") {
    const rings = '<circle cx="50" cy="82" r="35"/><circle cx="50" cy="82" r="31.5"/>';
    return `<g class="card-rings">${rings}</g>${suitGlyph(suit, 50, 82, 40)}`;
  }
  const [pairs, middle] = PIPS[rank];
  const size = pairs.length > 3 ? 19 : 21.5;
  /** @param {number} x @param {number} row */
  const pip = (x, row) => suitGlyph(suit, x, 50 + 70 * row, row > 0.5 ? -size : size);
  return [
    ...pairs.map((row) => pip(27, row) + pip(73, row)),
    ...middle.map((row) => pip(50, row)),
  ].join("");
}

/** @param {string} name @param {string} markup */
const group = (name, markup) => `<g class="card-${name}">${markup}</g>`;

/** @param {string} code */
function faces(code) {
  const [rank, suit] = code;
  /** @param {string} left @param {string} right */
  const index = (left, right) => group("left", left) + group("right", right);
  const body = "JQK".includes(rank)
    ? group("portrait", portrait(code))
    : group("classic", pips(code)) + group("large", suitGlyph(suit, 50, 96, 62));
  return [
    group("body", body),
    group("side", suitGlyph(suit, 26, 76, 36)),
    group("classic", index(rankGlyph(rank, 10, 9, 0.92), suitGlyph(suit, 84, 19, 19))),
    group("large", index(rankGlyph(rank, 12, 10, 1.6), suitGlyph(suit, 75, 27, 36))),
  ].join("");
}

/** @param {string} markup our own shapes, never a user's text */
const svg = (markup) => `<svg viewBox="0 0 100 140" aria-hidden="true">${markup}</svg>`;

/** Gives a card element this face, or its back.
 * @param {HTMLElement} card @param {string | null} code */
export function paint(card, code) {
  card.className = `playing-card ${code ? `suit-${code[1]}` : "face-down"}`;
  card.innerHTML = code ? svg(faces(code)) : "";
}

/** A card as wide as its container. @param {string | null} code null for the back */
export function cardElement(code) {
  const card = document.createElement("span");
  paint(card, code);
  return card;
}

/** What an empty pile shows. @param {string} mark a suit, "K", "draw", "redeal", "spent" or nothing */
export function markOf(mark) {
  if (!mark) return "";
  if (mark === "K") return svg(rankGlyph("K", 38, 51, 1.75));
  if (mark in SIGNS) return svg(`<path class="pile-sign" d="${SIGNS[mark]}"/>`);
  return svg(suitGlyph(mark, 50, 70, 42));
}
