/** Taps and drags, by finger or mouse. */

import { DOUBLE_CLICK_MS, isEcho, lastPress } from "../lib/echo.js";
import { CARD_RATIO } from "./cards.js";
import { fly, halt } from "./motion.js";

/** @import {Box, Slot} from "./scene.js" */
/** @import {Sprite} from "./sprites.js" */
/** @import {Hand, Table} from "./table.js" */

const DRAG_PIXELS = 10;
/** A press that slides no further is a tap, wherever it ends. */
const TAP_PIXELS = 24;
/** So is one that slides this far, unless it has carried the card to another pile. */
const SLIDE_PIXELS = 64;

/** @param {{x: number, y: number, width: number}} card @returns {Box} */
const boxOf = ({ x, y, width }) => ({ x, y, width, height: width * CARD_RATIO });

/** @param {Box} a @param {Box} b */
function overlap(a, b) {
  const width = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const height = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  return Math.max(0, width) * Math.max(0, height);
}

/** @param {Table} table @param {string[]} piles @param {Box} card */
function mostOverlapped(table, piles, card) {
  const { slots, pieces } = table.scene;
  /** @type {Slot[]} A pile with no outline is where its card is. */
  const places = [...slots, ...pieces];
  const touched = piles
    .flatMap((pile) => places.find((place) => place.pile === pile) ?? [])
    .map((place) => ({ pile: place.pile, area: overlap(card, place.zone ?? boxOf(place)) }))
    .filter(({ area }) => area > 0);
  return touched.sort((a, b) => b.area - a.area)[0]?.pile;
}

/** Carries a card and those on it. @param {Table} table @param {Hand} hand @param {string} card */
function lift(table, hand, card) {
  const { piece } = /** @type {Sprite} */ (table.sprite(card));
  const run = table.sprites.filter(
    (s) => s.piece.pile === piece.pile && s.piece.index >= piece.index,
  );
  const by = { x: 0, y: 0 };
  let farthest = 0;
  const over = (piles = hand.targets(card)) =>
    mostOverlapped(table, piles, boxOf({ ...piece, x: piece.x + by.x, y: piece.y + by.y }));
  // A card that is put back may graze the next pile.
  const target = () => (Math.hypot(by.x, by.y) > TAP_PIXELS ? over() : undefined);
  const overAny = () => over(table.scene.slots.map((slot) => slot.pile));
  const isTap = () => {
    if (farthest <= TAP_PIXELS) return true;
    const pile = overAny() ?? piece.pile;
    return farthest <= SLIDE_PIXELS && pile === piece.pile && !target();
  };
  for (const sprite of run) {
    halt(sprite);
    sprite.box.classList.add("lifted");
  }
  return {
    /** @param {number} x @param {number} y from where it was lifted */
    carry(x, y) {
      Object.assign(by, { x, y });
      farthest = Math.max(farthest, Math.hypot(x, y));
      for (const sprite of run) sprite.card.style.translate = `${x}px ${y}px`;
      const pile = target();
      table.mark("aimed", pile ? [table.topOf(pile)] : []);
    },
    isTap,
    /** @param {boolean} dropped false if the drag was cut off, or was only a tap */
    release(dropped) {
      const pile = dropped && target();
      table.mark("aimed");
      for (const sprite of run) {
        sprite.card.style.translate = "";
        sprite.box.classList.remove("lifted");
        // Homeward; a move that follows takes the card on from where it is.
        fly(sprite, { ...by, scale: 1, z: sprite.z }, 0, true);
      }
      if (pile) hand.play(card, pile);
      else if (dropped) hand.miss(card, overAny());
    },
  };
}

/** @param {Table} table @param {Hand} hand */
export function listenToPointer(table, hand) {
  const { element } = table;
  /** @type {{down: PointerEvent, card?: string, from: DOMRect, clicks: number,
   *   drag?: ReturnType<typeof lift>} | null} */
  let press = null;
  /** @type {{up: PointerEvent, from: DOMRect} | null} */
  let lastPlay = null;
  let releasedAt = Number.NEGATIVE_INFINITY;

  /** @param {Event} event @returns {HTMLElement | null} */
  const touched = ({ target }) =>
    target instanceof Element ? target.closest('[data-card], [data-pile="stock"]') : null;
  /** @param {PointerEvent} a @param {PointerEvent} b */
  const distance = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

  /** The second half of a double click would play the card that the first half uncovered.
   * @param {PointerEvent} down @param {number} clicks */
  function echoesPlay(down, clicks) {
    if (!lastPlay || down.clientX < lastPlay.from.left || down.clientX > lastPlay.from.right)
      return false;
    return isEcho(lastPlay.up, down, clicks);
  }

  /** @param {PointerEvent} event */
  function release(event) {
    if (event.pointerId !== press?.down.pointerId) return;
    const { down, card, from, clicks, drag } = press;
    const echo = echoesPlay(down, clicks);
    press = lastPlay = null;
    releasedAt = event.timeStamp;
    const dropped = Boolean(drag && !drag.isTap());
    drag?.release(dropped);
    if (dropped || isEcho(lastPress, down, clicks)) return;
    if (!card) hand.draw();
    else if (!echo) {
      lastPlay = { up: event, from };
      hand.play(card);
    }
  }

  function cancel() {
    press?.drag?.release(false);
    press = null;
  }

  element.addEventListener("pointerdown", (down) => {
    const target = touched(down);
    if (down.button || !target || press?.drag) return;
    // With two thumbs, one comes down before the other is up.
    if (press && press.down.pointerId !== down.pointerId) release(press.down);
    press = { down, card: target.dataset.card, from: target.getBoundingClientRect(), clicks: 1 };
    element.setPointerCapture(down.pointerId);
  });
  element.addEventListener("mousedown", ({ detail }) => {
    if (press) press.clicks = detail;
  });
  element.addEventListener("pointermove", (event) => {
    if (!press?.card || event.pointerId !== press.down.pointerId) return;
    if (!press.drag && (distance(event, press.down) <= DRAG_PIXELS || !table.sprite(press.card)))
      return;
    press.drag ??= lift(table, hand, press.card);
    press.drag.carry(event.clientX - press.down.clientX, event.clientY - press.down.clientY);
  });
  element.addEventListener("pointerup", release);
  element.addEventListener("pointercancel", cancel);
  // Screen readers and switches click with no pointer.
  element.addEventListener("click", (event) => {
    const target = touched(event);
    if (!target || (event.detail && event.timeStamp - releasedAt < DOUBLE_CLICK_MS)) return;
    if (target.dataset.card) hand.play(target.dataset.card);
    else hand.draw();
  });
  // A notice that comes or goes resizes the table: that ends a drag, but must not eat a tap.
  table.onDraw.add((manner) => manner === "still" && press?.drag?.isTap() === false && cancel());
}
