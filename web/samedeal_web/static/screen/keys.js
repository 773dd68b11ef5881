/** The keys of a game, wherever on the page the focus is. */

/**
 * @param {HTMLElement} table shows its cursor from a key until the next touch
 * @param {import("../table/cursor.js").Cursor} cursor
 * @param {Record<string, () => unknown>} shortcuts by key, in lower case
 * @param {{isOn: () => boolean, toggle: () => void}} pause
 * @param {AbortSignal} signal
 */
export function listenToKeys(table, cursor, shortcuts, pause, signal) {
  /** @param {KeyboardEvent} event */
  function pressed(event) {
    const focus = /** @type {Element} */ (event.target);
    // The number row of a French keyboard types accents.
    const digit = /^Digit(\d)$/.exec(event.code)?.[1];
    const typed = event.key.length > 1 ? event.key : (digit ?? event.key.toLowerCase());
    const key = typed === "z" && event.shiftKey ? "y" : typed;
    const rewinds = key === "z" || key === "y";
    table.classList.add("keyed");
    if (event.altKey || ((event.ctrlKey || event.metaKey) && !rewinds)) return;
    if (document.querySelector("dialog[open]") || focus.closest("input, select, textarea")) return;
    if (pause.isOn())
      return void (["p", "Escape"].includes(key) && !event.repeat && pause.toggle());
    if (focus.closest(".result") && !rewinds) return;
    if (focus.closest("button, a, summary") && [" ", "Enter"].includes(key)) return;
    if (key in shortcuts) {
      if (!event.repeat || rewinds) shortcuts[key]();
    } else if (!cursor.press(key)) return;
    event.preventDefault();
  }
  document.addEventListener("keydown", pressed, { signal });
  document.addEventListener("pointerdown", () => table.classList.remove("keyed"), { signal });
}
