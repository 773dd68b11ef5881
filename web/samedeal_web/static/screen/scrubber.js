/** Steps, scrubs or plays through a game's frames. */

import { div, h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { tool } from "./icons.js";

const STEP_MS = 650;

/**
 * @param {number} count @param {Element | null} onTrack is drawn behind the slider
 * @param {(at: number) => string} show draws a frame, and returns its caption
 * @param {AbortSignal} [signal]
 */
export function scrubber(count, onTrack, show, signal) {
  const last = count - 1;
  let timer = 0;
  const range = h("input", {
    type: "range",
    min: 0,
    max: last,
    value: 0,
    "aria-label": t("review.position"),
  });
  const caption = h("p", { role: "status" });
  const play = tool("play", t("review.play"), () => {
    if (range.valueAsNumber === last) draw(0);
    timer = setInterval(
      () => (range.valueAsNumber < last ? draw(range.valueAsNumber + 1) : stop()),
      STEP_MS,
    );
    swap(play, pause);
  });
  const pause = tool("pause", t("review.pause"), stop);
  pause.hidden = true;

  /** @param {HTMLElement} shown @param {HTMLElement} other */
  function swap(shown, other) {
    const focused = document.activeElement === shown;
    [shown.hidden, other.hidden] = [true, false];
    if (focused) other.focus();
  }

  function stop() {
    clearInterval(timer);
    swap(pause, play);
  }

  /** @param {number} at */
  function draw(at) {
    range.valueAsNumber = at;
    const words = show(range.valueAsNumber);
    if (caption.textContent !== words) caption.textContent = words;
    range.setAttribute("aria-valuetext", words);
  }

  /** @param {number} at */
  function go(at) {
    stop();
    draw(at);
  }

  const step = (/** @type {number} */ by) => go(range.valueAsNumber + by);
  range.addEventListener("input", () => step(0));
  /** @param {KeyboardEvent} event */
  function onArrow({ key, target }) {
    if (range.isConnected && target !== range && ["ArrowLeft", "ArrowRight"].includes(key))
      step(key === "ArrowLeft" ? -1 : 1);
  }
  document.addEventListener("keydown", onArrow, { signal });
  signal?.addEventListener("abort", stop);
  const buttons = [
    tool("previous", t("review.previous"), () => step(-1)),
    play,
    pause,
    tool("next", t("review.next"), () => step(1)),
  ];
  return {
    element: div("scrubber", buttons, div("track", onTrack, range), caption),
    go,
    stop,
    /** Draws the same frame again, without stopping. */
    redraw: () => draw(range.valueAsNumber),
    get at() {
      return range.valueAsNumber;
    },
  };
}
