/** The chance to win, move by move. It is the face of a slider, which gives it the keyboard. */

import { div, fill, h, span, svg } from "../lib/dom.js";

/** A dot this near to a finger is what it meant. */
const SNAP_PIXELS = 8;

/** @param {number} last the last position's number
 * @param {(chance: number | undefined) => string} outlook @param {(at: number) => void} choose */
export function graph(last, outlook, choose) {
  const width = Math.max(1, last);
  const [area, line] = ["area", "line"].map((kind) => svg("path", { class: `graph-${kind}` }));
  const [dots, cursor, label] = [h("div"), h("i", { class: "graph-cursor" }), span("graph-label")];
  const picture = svg(
    "svg",
    { viewBox: `0 0 ${width} 1`, preserveAspectRatio: "none" },
    area,
    line,
  );
  const plot = div("graph-plot", picture, cursor, dots);
  const element = h("div", { class: "graph", "aria-hidden": "true" }, label, plot);
  /** @type {number[]} */
  let chances = [];
  /** @type {{at: number}[]} */
  let marked = [];

  /** @param {PointerEvent} event @param {number} snapPixels */
  function follow({ clientX }, snapPixels) {
    const box = plot.getBoundingClientRect();
    const at = ((clientX - box.left) / box.width) * width;
    const reach = Math.max(0.5, (snapPixels / box.width) * width);
    const away = (/** @type {{at: number}} */ dot) => Math.abs(dot.at - at);
    const [dot] = marked.filter((each) => away(each) <= reach).sort((a, b) => away(a) - away(b));
    choose(dot?.at ?? Math.min(last, Math.max(0, Math.round(at))));
  }
  element.addEventListener("pointerdown", (event) => {
    element.setPointerCapture(event.pointerId);
    follow(event, SNAP_PIXELS);
  });
  element.addEventListener("pointermove", (event) => {
    if (element.hasPointerCapture(event.pointerId)) follow(event, 0);
  });

  return {
    element,
    /** @param {number[]} known the chance at each position, as far as it has been worked out
     * @param {{at: number, kind: string}[]} moments */
    draw(known, moments) {
      [chances, marked] = [known, moments];
      const path = `M${chances.map((chance, at) => `${at},${(1 - chance).toFixed(3)}`).join(" ")}`;
      line.setAttribute("d", path);
      area.setAttribute("d", `${path}V1H0Z`);
      const dot = (/** @type {(typeof moments)[0]} */ { at, kind }) =>
        h("b", { "data-kind": kind, style: { "--at": at / width, "--chance": chances[at] } });
      fill(dots, moments.map(dot));
    },
    /** @param {number} at @returns {string} the chance there, in words */
    point(at) {
      cursor.style.setProperty("--at", `${at / width}`);
      label.textContent = outlook(chances[at]);
      return at in chances ? label.textContent : "";
    },
  };
}
