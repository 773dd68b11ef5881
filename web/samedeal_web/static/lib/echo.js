/** What is tapped goes away, or is covered. The second half of a double tap, its echo, must not act
 * on what has taken its place. */

export const DOUBLE_CLICK_MS = 450;
const DOUBLE_TAP_MS = 280;
const DOUBLE_TAP_PIXELS = 16;

/** The last tap on a button. @type {MouseEvent | undefined} */
export let lastPress;

/** @param {MouseEvent} event */
function notice(event) {
  if (event.detail && /** @type {Element} */ (event.target).closest("button")) lastPress = event;
}
document.addEventListener("click", notice, { capture: true });

/** @param {MouseEvent | undefined} first @param {PointerEvent} down of the second
 * @param {number} clicks as a mouse counts them */
export function isEcho(first, down, clicks) {
  if (!first) return false;
  const sinceMs = down.timeStamp - first.timeStamp;
  const pixels = Math.hypot(down.clientX - first.clientX, down.clientY - first.clientY);
  const isSoon =
    down.pointerType === "mouse"
      ? clicks > 1 && sinceMs < DOUBLE_CLICK_MS
      : sinceMs < DOUBLE_TAP_MS;
  return isSoon && pixels <= DOUBLE_TAP_PIXELS;
}

/** Keeps the echo of the tap that opened a box from answering it. @param {HTMLElement} box */
export function ignoreEcho(box) {
  const opener = lastPress;
  /** @type {PointerEvent | undefined} */
  let down;
  box.addEventListener("pointerdown", (event) => {
    down = event;
  });
  /** @param {MouseEvent} click */
  function sift(click) {
    if (!click.detail || !down || !isEcho(opener, down, click.detail)) return;
    click.preventDefault();
    click.stopPropagation();
  }
  box.addEventListener("click", sift, { capture: true });
}
