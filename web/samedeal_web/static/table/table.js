/** The table widget. It knows no rules: it is given a view and a layout, and draws them. */

import { h } from "../lib/dom.js";
import { onSettings, setting } from "../lib/settings.js";
import { CARD_RATIO, markOf } from "./cards.js";
import { animate, shake, wheel } from "./motion.js";
import { arrange, position } from "./sprites.js";

/** @import {Layout, Piece, Scene, Slot} from "./scene.js" */
/** @import {Manner, Sprite} from "./sprites.js" */

/** A card goes to a pile, or else leaves the game, with its partner if it has one.
 * @typedef {{card: string, pile?: string, partner?: string}} Route */

/**
 * Who decides what a gesture means.
 * @typedef {object} Hand
 * @property {(card: string) => string[]} targets the piles that take a card, the obvious one first
 * @property {(card: string, pile?: string) => void} play with no pile, the obvious move
 * @property {Record<string, (card: string) => string>} sends by key, the pile that it sends a card to
 * @property {(card: string, pile?: string) => void} miss it was taken to no pile that takes it
 * @property {(card: string) => boolean} needsPartner
 * @property {() => boolean} unpick false if no card was picked
 * @property {() => void} draw
 */

const GAIN_MS = 1100;
let tables = 0;

export class Table {
  element = h("div", { class: "table" });
  /** @type {Scene} */
  scene = { pieces: [], slots: [], rows: [] };
  /** @type {Sprite[]} */
  sprites = [];
  /** Called after each drawing. @type {Set<(manner: Manner) => void>} */
  onDraw = new Set();
  /** @type {Map<string, HTMLElement>} */
  #slots = new Map();
  #id = `table-${tables++}`;
  #room = { width: 0, height: 0 };
  #observer = new ResizeObserver(() => this.#resized());
  #stopSettings = onSettings(() => this.#draw("move"));
  /** @type {unknown} */
  #view;
  #layout;
  #label;

  /** @param {Layout} layout @param {(thing: Piece | Slot) => string} [label] for screen readers */
  constructor(layout, label) {
    this.#layout = layout;
    this.#label = label;
    this.#observer.observe(this.element);
  }

  destroy() {
    this.#observer.disconnect();
    this.#stopSettings();
  }

  /** @param {unknown} view @param {Manner} [manner] */
  show(view, manner = "move") {
    if (JSON.stringify(view) === JSON.stringify(this.#view)) return;
    this.#view = view;
    this.#draw(manner);
  }

  /** @param {string} [card] */
  sprite(card) {
    return this.sprites.find(({ piece }) => piece.code === card);
  }

  /** The card on top of a pile, or its outline. @param {string} pile */
  topOf(pile) {
    const top = this.sprites.findLast(({ piece }) => piece.pile === pile && !piece.covered);
    return top?.box ?? this.#slots.get(pile);
  }

  /** Puts a class on these elements, and on no others.
   * @param {string} name @param {(Element | undefined)[]} [elements] */
  mark(name, elements = []) {
    for (const marked of this.element.querySelectorAll(`.${name}`)) marked.classList.remove(name);
    for (const element of elements) element?.classList.add(name);
  }

  /** Points at a card and its target, or at the stock.
   * @param {Route | null} route @param {string} [name] */
  point(route, name = "hinted") {
    const boxes = [route?.card, route?.partner].map((card) => this.sprite(card)?.box);
    this.mark(name, route ? boxes : [this.topOf("stock")]);
    this.mark(`${name}-target`, route?.pile ? [this.topOf(route.pile)] : []);
  }

  /** Shows which card waits for its partner. @param {string} [card] */
  pick(card) {
    const box = this.sprite(card)?.box;
    this.element.querySelector(".picked")?.removeAttribute("aria-pressed");
    box?.setAttribute("aria-pressed", "true");
    this.mark("picked", [box]);
  }

  /** @param {string | null} card null for the stock */
  refuse(card) {
    const element = card ? this.sprite(card)?.card : this.topOf("stock");
    if (element) shake(element);
  }

  /** Lets a few words rise from a card. @param {string} card @param {...(Node | string)} words */
  flash(card, ...words) {
    const piece = this.sprite(card)?.piece;
    if (!piece) return;
    const label = h("div", { class: "gain", "aria-hidden": "true" }, words);
    position(label, { ...piece, height: piece.width * CARD_RATIO });
    animate(label, { translate: ["0 0", "0 -22px"] }, { duration: GAIN_MS, easing: "ease-out" });
    animate(label, [{ opacity: 1, offset: 0.7 }, { opacity: 0 }], {
      duration: GAIN_MS,
      fill: "both",
    });
    this.element.append(label);
    setTimeout(() => label.remove(), GAIN_MS);
  }

  celebrate() {
    const played = this.sprites.filter(({ piece }) => piece.pile !== "stock");
    wheel(played, this.#room);
  }

  #resized() {
    const { clientWidth, clientHeight } = this.element;
    if (clientWidth !== this.#room.width || clientHeight !== this.#room.height) this.#draw("still");
  }

  /** @param {Manner} manner */
  #draw(manner) {
    const { clientWidth: width, clientHeight: height } = this.element;
    if (!this.#view || !width || !height) return;
    this.#room = { width, height };
    this.scene = this.#layout(this.#view, {
      ...this.#room,
      leftHanded: setting("leftHanded"),
      closedColumns: setting("closedColumns"),
      largeIndex: setting("largeIndex"),
    });
    this.sprites = arrange(this.element, this.sprites, this.scene, manner);
    for (const [pile, element] of this.#slots) {
      if (this.scene.slots.some((slot) => slot.pile === pile)) continue;
      element.remove();
      this.#slots.delete(pile);
    }
    for (const slot of this.scene.slots) this.#drawSlot(slot);
    for (const { box, piece } of this.sprites) {
      const isNamed = piece.code && (!piece.covered || piece.dimmed);
      this.#name(box, isNamed ? piece : null, piece.code ?? "");
    }
    for (const listener of this.onDraw) listener(manner);
  }

  /** @param {Slot} slot */
  #drawSlot(slot) {
    const { pile, mark = "", count } = slot;
    const element =
      this.#slots.get(pile) ??
      this.element.appendChild(h("div", { class: "pile", "data-pile": pile }));
    this.#slots.set(pile, element);
    position(element, { ...slot, height: slot.width * CARD_RATIO });
    if (element.dataset.mark !== mark) element.innerHTML = markOf(mark);
    element.dataset.mark = mark;
    element.dataset.count = `${count || ""}`;
    this.#name(element, this.topOf(pile) === element ? slot : null, pile);
  }

  /** @param {HTMLElement} element @param {Piece | Slot | null} thing null if it is out of reach
   * @param {string} key */
  #name(element, thing, key) {
    if (thing && this.#label) {
      element.id = `${this.#id}-${key}`;
      element.setAttribute("role", "dimmed" in thing && thing.dimmed ? "img" : "button");
      element.setAttribute("aria-label", this.#label(thing));
    } else {
      for (const name of ["id", "role", "aria-label"]) element.removeAttribute(name);
    }
  }
}
