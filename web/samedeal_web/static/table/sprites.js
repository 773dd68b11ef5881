/** Keeps one element for each card, and moves it from scene to scene. */

import { h } from "../lib/dom.js";
import { CARD_RATIO, cardElement, paint } from "./cards.js";
import { fly, halt, turn } from "./motion.js";

/** @typedef {import("./scene.js").Piece} Piece */
/** @typedef {{box: HTMLElement, card: HTMLElement, piece: Piece, z: number}} Sprite */
/** @typedef {"move" | "deal" | "cascade" | "still"} Manner */

const STAGGER_MS = { move: 0, still: 0, deal: 16, cascade: 35 };
const LOOKS = /** @type {const} */ (["buried", "fanned", "dimmed", "gone"]);

/** @param {Piece} piece */
const inTalon = ({ pile }) => pile === "stock" || pile === "waste";

/** How a piece finds its element, best first. A face-down card has only its place to go by.
 * @type {((now: Piece, before: Piece) => boolean)[]} */
const LIKENESSES = [
  (now, before) => now.code !== null && now.code === before.code,
  (now, before) => now.pile === before.pile && now.index === before.index,
  (now, before) => inTalon(now) && inTalon(before),
  () => true,
];

/** @param {Piece[]} pieces @param {Sprite[]} sprites @returns {(Sprite | undefined)[]} */
function match(pieces, sprites) {
  const free = new Set([...sprites].reverse());
  /** @type {(Sprite | undefined)[]} */
  const found = [];
  for (const alike of LIKENESSES) {
    for (const [n, piece] of pieces.entries()) {
      if (found[n]) continue;
      const sprite = [...free].find((candidate) => alike(piece, candidate.piece));
      if (sprite) free.delete(sprite);
      found[n] = sprite;
    }
  }
  for (const { box } of free) box.remove();
  return found;
}

/** @param {HTMLElement} element @param {import("./scene.js").Box} box */
export function position(element, { x, y, width, height }) {
  const pixels = [x, y, width, height].map((length) => `${Math.round(length)}px`);
  [element.style.left, element.style.top, element.style.width, element.style.height] = pixels;
}

/** @param {HTMLElement} root @param {Piece} piece @returns {Sprite} */
function newSprite(root, piece) {
  const card = cardElement(null);
  const box = root.appendChild(h("div", { class: "card-box" }, card));
  return { box, card, piece: { ...piece, code: null }, z: 0 };
}

/** The box is the card's visible strip, so its centre is always on the card.
 * @param {Sprite} sprite @param {Piece} piece @param {number} z */
function put(sprite, piece, z) {
  const { box, card } = sprite;
  // A card that sinks in the waste keeps its picture, which shows while those on it are in the air.
  const sunk = (piece.pile === "waste" || piece.gone) && piece.buried && !piece.code;
  const turned =
    !sunk && (piece.code !== sprite.piece.code || (!piece.code && card.hasChildNodes()));
  if (turned) paint(card, piece.code);
  if (piece.code) box.dataset.card = piece.code;
  else delete box.dataset.card;
  box.classList.toggle("covered", Boolean(piece.covered || !piece.code));
  for (const look of LOOKS) box.classList.toggle(look, Boolean(piece[look]));
  const height = piece.strip ?? piece.width * CARD_RATIO;
  position(box, { ...piece, height });
  box.style.setProperty("--shown", (height / piece.width).toFixed(2));
  box.style.setProperty("--z", `${z}`);
  Object.assign(sprite, { piece, z });
  return turned;
}

/** Lays the pieces out, reusing the last scene's elements.
 * @param {HTMLElement} root @param {Sprite[]} before @param {import("./scene.js").Scene} scene
 * @param {Manner} manner @returns {Sprite[]} */
export function arrange(root, before, { pieces, slots }, manner) {
  const found = match(pieces, before);
  const origin = root.getBoundingClientRect();
  const stock = slots.find((slot) => slot.pile === "stock") ?? slots[0];
  const starts = pieces.map((piece, n) => {
    const sprite = found[n];
    if (manner === "deal") return piece.pile === "stock" ? null : { ...stock, z: 60 };
    if (!sprite || manner === "still") return null;
    if (Math.hypot(sprite.piece.x - piece.x, sprite.piece.y - piece.y) < 1) return null;
    const seen = sprite.card.getBoundingClientRect();
    const width = seen.height / CARD_RATIO;
    const x = seen.x + seen.width / 2 - width / 2 - origin.x;
    return { x, y: seen.y - origin.y, width, z: sprite.z };
  });
  const leaving = pieces.filter((_, n) => starts[n]).sort((a, b) => a.index - b.index);

  return pieces.map((piece, n) => {
    const sprite = found[n] ?? newSprite(root, piece);
    const start = starts[n];
    const changedPile = sprite.piece.pile !== piece.pile;
    const wasHidden = !sprite.piece.code && !sprite.piece.buried;
    const turned = put(sprite, piece, n + 1);
    const delay = Math.max(0, leaving.indexOf(piece)) * STAGGER_MS[manner];
    if (manner === "still") halt(sprite);
    if (start) {
      halt(sprite, "flight");
      const grown = (start.width - piece.width) / 2;
      const from = { x: start.x - piece.x + grown, y: start.y - piece.y + grown * CARD_RATIO };
      const aloft = changedPile || manner === "deal";
      fly(sprite, { ...from, scale: start.width / piece.width, z: start.z }, delay, aloft);
    }
    if (turned && manner !== "still" && !piece.buried && (wasHidden || !piece.code))
      turn(sprite, delay);
    return sprite;
  });
}
