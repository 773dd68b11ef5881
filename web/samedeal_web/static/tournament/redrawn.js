// Pushes come several times a second, and must not take a button from under a finger.

import { fill, keepingFocus } from "../lib/dom.js";

/** @import {Child} from "../lib/dom.js" */

/**
 * A part of a page that is drawn again only when what it shows has changed.
 * @template Facts
 * @param {HTMLElement} element @param {() => Facts} read Plain data.
 * @param {(facts: Facts) => Child} draw
 */
export function redrawn(element, read, draw) {
  /** @type {string | null} */
  let drawn = null;
  const update = () => {
    const facts = read();
    if (JSON.stringify(facts) === drawn) return;
    drawn = JSON.stringify(facts);
    keepingFocus(() => fill(element, draw(facts)), element);
  };
  return { element, update };
}

/** Updates several parts as one. @param {{update: () => void}[]} parts */
export const together =
  (...parts) =>
  () => {
    for (const part of parts) part.update();
  };
