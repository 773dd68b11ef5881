// Building pages without markup strings, so that text always stays text.

import { ignoreEcho } from "./echo.js";
import { t } from "./i18n.js";

/** @typedef {Node | string | number | null | undefined | false} Leaf */
/** @typedef {Leaf | Leaf[]} Child */
/**
 * `onclick: fn` listens, `style: {...}` goes through the CSSOM (the CSP bars style attributes),
 * true sets an empty attribute, and false or null none. ARIA states take "true" and "false".
 * @typedef {Record<string, string | number | boolean | null | undefined
 *   | Record<string, string | number> | ((event: any) => unknown)>} Attributes
 */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes | null} [attributes]
 * @param {Child[]} children
 */
export function h(tag, attributes, ...children) {
  return fill(assign(document.createElement(tag), attributes), ...children);
}

/** `div("row", a, b)` is `h("div", { class: "row" }, a, b)`.
 * @template {keyof HTMLElementTagNameMap} Tag @param {Tag} tag
 * @returns {(classes: string, ...children: Child[]) => HTMLElementTagNameMap[Tag]} */
function withClasses(tag) {
  return (classes, ...children) => h(tag, { class: classes }, ...children);
}

export const div = withClasses("div");
export const p = withClasses("p");
export const span = withClasses("span");

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes | null} [attributes]
 * @param {Child[]} children
 */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return fill(assign(element, attributes), ...children);
}

/**
 * Replace an element's children.
 * @template {Element} Parent
 * @param {Parent} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  const shown = children.flat().filter((child) => child || child === 0);
  parent.replaceChildren(...shown.map((child) => (child instanceof Node ? child : `${child}`)));
  return parent;
}

/**
 * @template {HTMLElement | SVGElement} Target
 * @param {Target} element
 * @param {Attributes | null} [attributes]
 */
function assign(element, attributes) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (value === false || value === null || value === undefined) continue;
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (typeof value !== "object")
      element.setAttribute(name, value === true ? "" : `${value}`);
    else for (const key in value) element.style.setProperty(key, `${value[key]}`);
  }
  return element;
}

/** Draw again, and give the focus back to the control that has the focused one's `data-key`.
 * @param {() => unknown} draw @param {ParentNode} [within] */
export function keepingFocus(draw, within = document) {
  const focused = document.activeElement;
  const key = within.contains(focused) && focused?.getAttribute("data-key");
  draw();
  const again = key && within.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (again instanceof HTMLElement) again.focus({ preventScroll: true });
}

/** @type {Map<string, Promise<unknown>>} */
const styles = new Map();

/** Load css/NAME.css. @param {string[]} names */
export function useStyles(...names) {
  return Promise.all(
    names.map((name) => loadStyle(new URL(`../css/${name}.css`, import.meta.url))),
  );
}

/** Resolves once the sheet applies. One that failed is asked for again. @param {URL} url */
export function loadStyle(url) {
  const loaded =
    styles.get(url.href) ??
    new Promise((onload, reject) => {
      const onerror = (/** @type {Event} */ event) => {
        styles.delete(url.href);
        link.remove();
        reject(event);
      };
      const link = h("link", { rel: "stylesheet", href: url.href, onload, onerror });
      document.head.append(link);
    });
  styles.set(url.href, loaded);
  return loaded;
}

/** @typedef {{label: string, kind?: "primary" | "danger", run?: () => Promise<boolean> | boolean}} Action */

/**
 * A modal box. Resolves with the chosen action's value, or null if it was dismissed.
 * Enter in a field chooses the primary action. An action's `run` comes first, and keeps the box
 * open by returning false; while it is under way, nothing else can be chosen or cancelled.
 * @template Value
 * @param {{title: string, body?: Child, actions: (Action & {value: Value})[]}} content
 * @returns {Promise<Value | null>}
 */
export function dialog({ title, body, actions }) {
  /** @type {Value | null} */
  let chosen = null;
  /** @type {Promise<void> | null} */
  let running = null;

  /** @param {(typeof actions)[number]} action */
  async function choose({ value, run }) {
    const hold = new AbortController();
    const prevent = (/** @type {Event} */ event) => event.preventDefault();
    // Chrome lets a second Escape through a prevented cancel, so the key itself is stopped too.
    addEventListener("keydown", (event) => event.key === "Escape" && prevent(event), hold);
    box.addEventListener("cancel", prevent, hold);
    const others = buttons.filter((_, n) => run && !actions[n].run);
    for (const other of others) other.disabled = true;
    try {
      if (run && !(await run())) return;
      chosen = value;
      box.close();
    } finally {
      hold.abort();
      for (const other of others) other.disabled = false;
    }
  }

  const buttons = actions.map((action) => {
    const { label, kind, run } = action;
    const onclick = (/** @type {Event} */ event) => {
      event.preventDefault();
      if (running || (run && !box.querySelector("form")?.reportValidity())) return;
      running = choose(action).finally(() => {
        running = null;
      });
    };
    const type = kind === "primary" ? "submit" : "button";
    return h("button", { type, class: kind, onclick }, label);
  });
  const box = h(
    "dialog",
    { "aria-label": title },
    h("form", { method: "dialog" }, h("h2", {}, title), body, div("actions row", buttons)),
  );
  ignoreEcho(box);
  document.body.append(box);
  box.showModal();
  return new Promise((resolve) =>
    box.addEventListener("close", async () => {
      box.remove();
      // A phone's Back button closes a box whatever the page says.
      await running;
      resolve(chosen);
    }),
  );
}

/** A box with two answers. Resolves with whether the player chose the action.
 * @param {string} title @param {Child} body @param {Action} action */
export async function agrees(title, body, action, decline = t("cancel")) {
  /** @type {(Action & {value: boolean})[]} */
  const actions = [
    { label: decline, value: false },
    { kind: "primary", ...action, value: true },
  ];
  return (await dialog({ title, body, actions })) === true;
}

/** A box that can only be closed. @param {string} title @param {Child} body */
export function inform(title, body) {
  return dialog({ title, body, actions: [{ label: t("close"), value: null }] });
}

const TOAST_MS = 4000;

/** A passing message, also read out. @param {string} text */
export function toast(text) {
  const note = p("toast", text);
  document.getElementById("toasts")?.replaceChildren(note);
  setTimeout(() => note.remove(), TOAST_MS);
}
