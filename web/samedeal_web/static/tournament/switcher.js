// One view after another in the same page.

import { fill } from "../lib/dom.js";
import { ignoreEcho } from "../lib/echo.js";

/** @typedef {{element: HTMLElement, update?: () => void, destroy?: () => void}} View */

/** Gives a function that updates the view, having made a new one if the subject is another.
 * @param {HTMLElement} main @param {AbortSignal} signal */
export function switcher(main, signal) {
  /** @type {{subject: unknown, view: View} | undefined} */
  let shown;
  signal.addEventListener("abort", () => shown?.view.destroy?.());
  /** @param {unknown} subject @param {() => View} make */
  return (subject, make) => {
    if (signal.aborted) return;
    const before = shown;
    if (!shown || subject !== shown.subject) {
      shown?.view.destroy?.();
      for (const box of document.querySelectorAll("dialog")) box.close();
      shown = { subject, view: make() };
      // Or a double tap on the way out of one round could start the clock of the next.
      ignoreEcho(shown.view.element);
      fill(main, shown.view.element);
      scrollTo(0, 0);
    }
    shown.view.update?.();
    // So that a screen reader says what has happened.
    if (before && before !== shown) main.querySelector("h1")?.focus();
  };
}
