/** Play by keyboard: a cursor that visits every card in reach, and can hold one. */

/** @import {Hand, Table} from "./table.js" */

export class Cursor {
  #table;
  #hand;
  #onHold;
  #pile = "";
  /** How many cards above the end of its pile. */
  #height = 0;
  /** @type {string | null} */
  #held = null;

  /** @param {Table} table @param {Hand} hand
   * @param {(card: string, piles: string[]) => void} onHold a card has several places to go */
  constructor(table, hand, onHold) {
    this.#table = table;
    this.#hand = hand;
    this.#onHold = onHold;
    table.onDraw.add(() => {
      if (this.#held && !hand.targets(this.#held).length) this.#held = null;
      this.#show();
    });
  }

  /** @param {KeyboardEvent["key"]} key @returns {boolean} whether it is one of the cursor's */
  press(key) {
    const { rows, jumps = {} } = this.#table.scene;
    if (key === "ArrowLeft" || key === "ArrowRight") this.#across(key === "ArrowLeft" ? -1 : 1);
    else if (key === "ArrowUp" || key === "ArrowDown") this.#along(key === "ArrowUp" ? 1 : -1);
    else if (key === "Enter") this.#enter();
    else if (key === "Escape" && this.#held) this.#letGo();
    else if (key === "Escape") return this.#hand.unpick();
    else if (key in jumps) this.#jump(jumps[key]);
    else if (key in this.#hand.sends) this.#send(this.#hand.sends[key]);
    else if (rows.flat().includes(key)) this.#goTo(key);
    else return false;
    this.#show();
    this.#table.element.focus();
    return true;
  }

  /** Puts the cursor on a card, or on the stock. @param {string | undefined} card */
  visit(card) {
    const sprite = this.#table.sprite(card);
    this.#held = null;
    this.#pile = sprite?.piece.pile ?? "stock";
    this.#height = Math.max(0, sprite ? this.#stops(this.#pile).indexOf(sprite.box) : 0);
    this.#show();
  }

  /** What the cursor can rest on in a pile, its top card first. @param {string} pile */
  #stops(pile) {
    const cards = this.#table.sprites.filter(({ piece }) => piece.pile === pile && !piece.covered);
    const outline = this.#table.topOf(pile);
    return cards.length ? cards.map(({ box }) => box).reverse() : outline ? [outline] : [];
  }

  /** @param {string[]} piles */
  #open(piles) {
    const targets = this.#held && this.#hand.targets(this.#held);
    return piles.filter((pile) => (targets ? targets.includes(pile) : this.#stops(pile).length));
  }

  get #here() {
    const stops = this.#stops(this.#pile);
    return stops[Math.min(this.#height, stops.length - 1)];
  }

  /** @param {number} step */
  #across(step) {
    const piles = this.#table.scene.rows.flat();
    const at = Math.max(0, piles.indexOf(this.#pile));
    const others = [...piles.slice(at + 1), ...piles.slice(0, at)];
    this.#pile = this.#open(step > 0 ? others : others.reverse())[0] ?? this.#pile;
    this.#height = 0;
  }

  /** Up or down the pile, and past its end to the nearest pile of the next row. @param {number} step */
  #along(step) {
    const size = this.#stops(this.#pile).length;
    const height = Math.min(this.#height, size - 1) + step;
    if (!this.#held && height >= 0 && height < size) {
      this.#height = height;
      return;
    }
    const { rows } = this.#table.scene;
    const row = rows[rows.findIndex((piles) => piles.includes(this.#pile)) - step] ?? [];
    const from = this.#here.offsetLeft;
    const away = (/** @type {string} */ pile) => Math.abs(this.#stops(pile)[0].offsetLeft - from);
    const [nearest] = this.#open(row).sort((a, b) => away(a) - away(b));
    if (!nearest) return;
    this.#pile = nearest;
    this.#height = 0;
  }

  /** @param {string} pile */
  #goTo(pile) {
    const card = this.#held;
    if (card && !this.#hand.targets(card).includes(pile)) return this.#hand.miss(card, pile);
    if (!this.#stops(pile).length) return;
    this.#pile = pile;
    this.#height = 0;
    this.#held = null;
    if (card) this.#hand.play(card, pile);
  }

  /** @param {string[]} piles */
  #jump(piles) {
    this.#goTo(piles[(piles.indexOf(this.#pile) + 1) % piles.length]);
  }

  #enter() {
    if (this.#held) return this.#goTo(this.#pile);
    if (this.#pile === "stock") return this.#hand.draw();
    const card = this.#here?.dataset.card;
    if (!card) return;
    const targets = this.#hand.targets(card);
    this.#height = 0;
    if (targets.length < 2 || this.#hand.needsPartner(card)) return this.#hand.play(card);
    this.#held = card;
    this.#pile = targets[0];
    this.#onHold(card, targets);
  }

  /** @param {(card: string) => string} pileFor */
  #send(pileFor) {
    const card = this.#held ?? this.#here?.dataset.card;
    if (!card) return;
    this.#letGo();
    this.#hand.play(card, pileFor(card));
  }

  #letGo() {
    if (this.#held) this.visit(this.#held);
  }

  #show() {
    const table = this.#table;
    if (!this.#pile) [this.#pile] = this.#open(table.scene.rows.flat());
    if (!this.#here) this.#across(1);
    const held = this.#held;
    table.mark("cursor", [this.#here]);
    table.mark("held", held ? [table.sprite(held)?.box] : []);
    table.mark("offered", held ? this.#hand.targets(held).map((pile) => table.topOf(pile)) : []);
    if (this.#here?.id) table.element.setAttribute("aria-activedescendant", this.#here.id);
    else table.element.removeAttribute("aria-activedescendant");
  }
}
