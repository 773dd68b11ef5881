// The small elements that a table and the site's pages both use.

import { offered, VARIANTS } from "../games/index.js";
import { h, span, svg } from "./dom.js";
import { t } from "./i18n.js";

/** @import {Attributes} from "./dom.js" */

/** @param {string} text @param {string} [kind] */
export const chip = (text, kind = "") => span(`chip ${kind}`.trim(), text);

/** It needs the texts of "site". @param {{variant: string, par: number | null}} deal */
export const parChip = ({ variant, par }) =>
  par !== null && chip(t(VARIANTS[variant].parInMoves ? "site.par.moves" : "site.par", { par }));

/** @param {string} label @param {string} href */
export const link = (label, href) => h("a", { href }, label);

/** @param {string} label @param {string} href @param {string} [kind] */
export function linkButton(label, href, kind = "") {
  return h("a", { class: `button ${kind}`.trim(), href }, label);
}

/** @param {string} label @param {() => unknown} onclick @param {string} [kind] */
export function plainButton(label, onclick, kind) {
  return h("button", { type: "button", class: kind, onclick }, label);
}

/** @param {"icon" | "tool-icon"} kind @param {string} d Its path, on a grid of 24. */
export function lineIcon(kind, d) {
  const attributes = { class: kind, viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d }));
}

/** A labelled control, which stays at hand as `input`.
 * @template {HTMLElement} Input @param {string} label @param {Input} input */
export function field(label, input) {
  return Object.assign(h("label", { class: "field" }, h("span", {}, label), input), { input });
}

/** @param {string} label @param {Attributes} [attributes] */
export function tick(label, attributes) {
  const input = h("input", { type: "checkbox", ...attributes });
  return Object.assign(h("label", { class: "tick" }, input, label), { input });
}

/** @param {string} label @param {string[][]} options Each a value and its text.
 * @param {string} [chosen] @param {(value: string) => unknown} [onChange] */
export function select(label, options, chosen, onChange) {
  const items = options.map(([value, text]) =>
    h("option", { value, selected: value === chosen }, text),
  );
  const input = h("select", {}, items);
  input.addEventListener("change", () => onChange?.(input.value));
  return field(label, input);
}

/** @param {import("#messages").Site} site */
export const gameOptions = (site) => offered(site).map((each) => [each, t(`variant.${each}`)]);

/** @param {string} any The text of the first option, which asks for none. */
export function difficultyOptions(any) {
  return [["", any], ...["easy", "medium", "hard"].map((each) => [each, t(`difficulty.${each}`)])];
}
