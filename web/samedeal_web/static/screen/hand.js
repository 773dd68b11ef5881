/** Turns gestures into moves, plays undone ones again, and makes the moves that play themselves. */

import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { setting } from "../lib/settings.js";
import { isOver } from "./kept.js";
import { sound } from "./sound.js";
import { cardName } from "./words.js";

/** @import {Family} from "../games/types.js" */
/** @import {Table} from "../table/table.js" */
/** @import {Session} from "./session.js" */

const AUTO_PLAY_MS = 130;

/**
 * The moves that stand, those that Redo would play, and those at which a run of undos stopped.
 * @param {string[]} actions
 */
function retrace(actions) {
  /** @type {string[][]} */
  const [line, undone, unwanted] = [[], [], []];
  const played = actions.filter((action) => action !== "hint");
  for (const [n, action] of played.entries()) {
    if (action === "undo") {
      undone.push(...line.splice(-1));
      if (played[n + 1] !== "undo") unwanted.push(...undone.slice(-1));
    } else {
      line.push(action);
      if (undone.pop() !== action) undone.length = 0;
    }
  }
  return { line, undone, unwanted };
}

export class Hand {
  /** Set from the start of an auto-finish. */
  finishing = false;
  /** The move that a hint points at, which a tap on its card then makes. @type {string | undefined} */
  hinted;
  #session;
  #rules;
  #table;
  #told;
  #sendsHome;
  /** Each move that sent a card home by itself, after its depth. @type {Set<string>} */
  #sentHome = new Set();
  /** The card that waits for its partner. @type {string | undefined} */
  #picked;
  #mayAutoPlay = false;
  #stopped = false;
  #timer = 0;

  /** @param {Session} session @param {Family} family @param {Table} table
   * @param {Record<"say" | "note", (text: string) => void>} told */
  constructor(session, { about, rules }, table, told) {
    this.#session = session;
    this.#rules = rules;
    this.#table = table;
    this.#told = told;
    this.#sendsHome = about.switches?.includes("sendHome");
  }

  /** No automatic move until the player has made another. */
  stop() {
    clearTimeout(this.#timer);
    this.finishing = false;
    this.#stopped = true;
  }

  /** Whether the settings let safe cards go up by themselves in this game. */
  get autoPlays() {
    if (this.#sendsHome) return setting("sendHome");
    return setting("autoPlay") && !this.#session.game.ranked;
  }

  /** Takes back the cards that went home after the player's last move, for Undo to reach that. */
  recall() {
    if (!this.#sentHome.size || isOver(this.#session.game) || this.#session.isWon) return;
    const { line } = retrace(this.#session.actions);
    const own = line.findLastIndex((move, depth) => !this.#sentHome.has(`${depth} ${move}`));
    if (own >= 0) this.#session.playAll(line.slice(own + 1).map(() => "undo"));
  }

  /** Lets safe cards go up now, without waiting for the player's next move. */
  wake() {
    this.#stopped = false;
    this.#mayAutoPlay = true;
    this.carryOn();
  }

  /** @param {string} card */
  targets(card) {
    const moves = this.#choices(this.#session.state.view, card);
    return moves.flatMap((move) => this.#target(card, move) ?? []);
  }

  /** @param {string} card @param {string} [pile] */
  async play(card, pile) {
    if (!pile && this.needsPartner(card)) return this.#pick(card);
    const fits = (/** @type {string} */ move) => !pile || this.#target(card, move) === pile;
    const outcome = await this.#tap((view) => this.#choices(view, card).find(fits));
    if (!outcome) this.#refuse(card, outcome === null, pile);
  }

  /** @param {string} card dropped where it cannot go @param {string} [pile] the one that it was over */
  miss(card, pile) {
    const [move] = this.#rules.choices(this.#session.state.view, card);
    // One that leaves the game alone may be dropped anywhere.
    if (move && !this.#target(card, move)) return void this.play(card);
    this.#table.refuse(card);
    if (pile) this.#explain(card, pile);
  }

  /** @param {string} card */
  needsPartner(card) {
    return Boolean(this.#rules.needsPartner?.(card));
  }

  /** @param {boolean} [quietly] @returns {boolean} false if no card was picked */
  unpick(quietly) {
    const card = this.#picked;
    if (!card) return false;
    this.#picked = undefined;
    this.#table.pick();
    if (!quietly) this.#told.say(t("say.unpicked", { card: cardName(card) }));
    return true;
  }

  get sends() {
    return this.#rules.sends ?? {};
  }

  async draw() {
    const outcome = await this.#tap((view) =>
      this.#rules.moves(view).find((move) => !this.#rules.route(move)),
    );
    if (!outcome) this.#refuse(null, outcome === null);
  }

  /** The move that Redo would play. Any other move than that one ends the chance. */
  get undone() {
    return retrace(this.#session.actions).undone.at(-1);
  }

  async redo() {
    if (!this.undone) return;
    await this.#tap((view) => {
      const { undone } = this;
      return this.#rules.moves(view).find((move) => move === undone);
    });
  }

  /** The moves that would end the game now, if it can no longer be lost. */
  get finishingLine() {
    if (isOver(this.#session.game)) return null;
    return this.#rules.finish?.(this.#session.state.view) ?? null;
  }

  finish() {
    if (!this.finishingLine || this.finishing) return;
    this.#stopped = false;
    this.finishing = true;
    this.#told.say(t("say.finishing"));
    this.carryOn();
  }

  /** Learns what the player means from an action that was stored. @param {string} action */
  notice(action) {
    this.#stopped = false;
    // A card that went up by itself would take a hint off the table before it was read.
    this.#mayAutoPlay = action !== "hint" && (this.#sendsHome ? action !== "undo" : !this.undone);
    if (action === "undo") this.finishing = false;
  }

  /** Makes the next automatic move, once the server has caught up. */
  carryOn() {
    const session = this.#session;
    clearTimeout(this.#timer);
    if (this.#stopped || session.busy || !session.inStep || isOver(session.game)) return;
    const line = this.finishingLine;
    const { ranked, deal } = session.game;
    if (!line) this.finishing = false;
    // Each card goes straight up, so the line is the shortest, unless the board counts its draws.
    const isFree = deal.ranks_by !== "actions" || line?.every((move) => this.#rules.route(move));
    if (line && this.finishing) session.playAll(line);
    else if ((ranked || this.#sendsHome) && line && isFree) this.finish();
    else if (this.#mayAutoPlay && this.autoPlays) {
      this.#timer = setTimeout(() => this.#autoPlay(), AUTO_PLAY_MS);
    }
  }

  /** @param {any} view @param {string} card */
  #choices(view, card) {
    const moves = this.#rules.choices(view, card);
    return moves.sort((a, b) => Number(b === this.hinted) - Number(a === this.hinted));
  }

  /** The pile that a move takes this card to, or that its partner lies on.
   * @param {string} card @param {string} move */
  #target(card, move) {
    const route = this.#rules.route(move);
    if (!route?.partner) return route?.pile;
    return this.#table.sprite(card === route.card ? route.partner : route.card)?.piece.pile;
  }

  /** @param {string} card */
  #pick(card) {
    if (card === this.#picked) return void this.unpick();
    const pile = this.#table.sprite(this.#picked)?.piece.pile;
    if (pile && this.targets(card).includes(pile)) return void this.play(card, pile);
    if (isOver(this.#session.game)) return;
    this.#picked = card;
    this.#table.pick(card);
    this.#told.say(t("say.picked", { card: cardName(card) }));
  }

  #autoPlay() {
    const { line, undone, unwanted } = retrace(this.#session.actions);
    // A card whose way up still stands was taken down on purpose.
    const isWanted = (/** @type {string} */ move) => ![...line, ...unwanted].includes(move);
    // Any other move would end what Redo can play.
    const keepsRedo = (/** @type {string} */ move) => move === (undone.at(-1) ?? move);
    const safe = this.#rules.safeMoves?.(this.#session.state.view) ?? [];
    const move = safe.find(this.#sendsHome ? keepsRedo : isWanted);
    if (!move) return;
    if (this.#sendsHome) this.#sentHome.add(`${line.length} ${move}`);
    this.#session.playAll([move]);
  }

  /** @param {(view: any) => string | undefined} choose */
  #tap(choose) {
    /** @type {import("./session.js").Decide} */
    const decide = ({ view }) => {
      const move = choose(view);
      if (move) this.#showGain(view, move);
      return move;
    };
    return this.#session.wish(decide, { tap: true });
  }

  /** @param {any} view @param {string} move */
  #showGain(view, move) {
    const card = this.#rules.route(move)?.card;
    if (!card) return sound("draw");
    const { streak, bonus } = this.#rules.play(view, move);
    sound(bonus ? "bonus" : "move", streak);
    if (!streak) return;
    const extra = bonus ? [h("small", {}, t(bonus.text, bonus))] : [];
    this.#table.flash(card, h("b", {}, `+${streak}`), ...extra);
  }

  /** @param {string | null} card null for the stock @param {boolean} isIllegal
   * @param {string} [pile] */
  #refuse(card, isIllegal, pile) {
    if (isOver(this.#session.game) || this.finishing) return;
    this.#table.refuse(card);
    sound("refuse");
    if (!isIllegal || (card && this.#explain(card, pile))) return;
    this.#told.say(card ? t("say.cannot", { card: cardName(card) }) : t("say.noStock"));
  }

  /** @param {string} card @param {string} [pile] @returns {boolean} whether the game had a reason */
  #explain(card, pile) {
    const why = this.#rules.whyNot?.(this.#session.state.view, card, pile);
    if (why) this.#told.note(t(why.text, why));
    return Boolean(why);
  }
}
