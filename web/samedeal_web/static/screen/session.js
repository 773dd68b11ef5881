/**
 * One game, kept in step with the server. Actions are shown at once, ahead of their replies, and
 * kept in the browser until they are stored. Those that cannot be are taken back, and reported.
 */

import { Refused } from "../lib/api.js";
import { onOpen, request } from "../lib/socket.js";
import {
  compare,
  isOver,
  isPassing,
  keep,
  mustWait,
  newKey,
  ROLL_CALL,
  requestFor,
  whyRefused,
} from "./kept.js";
import { resend } from "./resend.js";

/** @import {Game} from "#messages" */
/** @import {Rules} from "../games/types.js" */
/** @import {Step, Why} from "./kept.js" */

/** @typedef {{view: any, score: number, depth: number, previous?: State}} State */
/** @typedef {Game | null | undefined} Outcome
 *   The reply; null if there was nothing to do; undefined if it was given up. */
/** @typedef {Step & {state?: State, done: (outcome: Outcome) => void}} Queued
 *   With no state, its outcome could not be foreseen. */
/** @typedef {(state: State, game: Game) => string | null | undefined} Decide */
/** @typedef {{decide: Decide, done: Queued["done"], calm?: boolean, tap?: boolean,
 *   peek?: boolean}} Wish */
/**
 * @typedef {object} Listener
 * @property {() => number | undefined} clockMs the page's clock, in an unranked game
 * @property {() => void} changed
 * @property {(action: string, before: Game, after: Game) => void} stored
 * @property {() => void} overtaken what the table showed has been taken back, or played on elsewhere
 * @property {() => void} unanswered a wish was refused, since it needs a reply that has not come
 * @property {(error: Refused) => void} refused
 */

const RETRY_MS = 1000;
// After so long without a reply, a tap that waits for one would come as a surprise.
const PATIENCE_MS = 3000;
const MOST_UNSTORED = 500;

/** @param {Game} game @param {State} [previous] @returns {State} */
const stateOf = ({ table, score, depth }, previous) => ({ view: table, score, depth, previous });

export class Session {
  /** The last word of the server. */
  game;
  /** False while the game is being read again. */
  inStep = true;
  /** True from a failed request until the server is heard again. */
  cutOff = false;
  #player;
  #rules;
  #listener;
  #stored;
  /** The stored actions. @type {string[]} */
  #log = [];
  /** Shown, but not stored. @type {Queued[]} */
  #queue = [];
  /** How many of those await their reply. */
  #sent = 0;
  /** Not shown yet: they wait for a reply. @type {Wish[]} */
  #wishes = [];
  /** Replies to requests from an earlier round are ignored. */
  #round = 0;
  #retryTimer = 0;
  #patienceTimer = 0;
  #closed = false;
  #key = newKey();
  #tabs;
  #rollCall = new BroadcastChannel(ROLL_CALL);
  #stopListening = onOpen(() => this.resume());

  /** @param {string} player @param {Game} game @param {Rules} rules @param {Listener} listener */
  constructor(player, game, rules, listener) {
    this.game = game;
    this.#player = player;
    this.#rules = rules;
    this.#listener = listener;
    this.#stored = stateOf(game);
    this.#tabs = new BroadcastChannel(`samedeal.${game.game}`);
    this.#tabs.onmessage = ({ data }) => this.update(data);
    this.#rollCall.onmessage = ({ data }) => data || this.#rollCall.postMessage(this.#key);
    if (game.seq && !isOver(game)) this.resume();
  }

  close() {
    if (this.#closed) return;
    this.#closed = true;
    this.#round++;
    clearTimeout(this.#retryTimer);
    clearTimeout(this.#patienceTimer);
    this.#stopListening();
    this.#tabs.close();
    this.#rollCall.close();
    const kept = this.#kept(this.game.seq);
    if (!kept) return;
    keep(this.#key, { ...kept, left: true });
    resend();
  }

  /** The game as it will be once all that was shown is stored. */
  get state() {
    return this.#queue.findLast((queued) => queued.state)?.state ?? this.#stored;
  }

  /** Every action since the deal, stored or not. Just after a load they are not known yet. */
  get actions() {
    if (this.#log.length !== this.game.seq) return [];
    return [...this.#log, ...this.#queue.map(({ action }) => action)];
  }

  /** The count of moves that players see. */
  get moveCount() {
    const counts = (/** @type {Step} */ { action }) =>
      action !== "resign" && !this.#rules.isFree?.(this.game.table, action);
    return this.game.steps + this.#steps.filter(counts).length;
  }

  /** Ahead of the server's reply, it errs towards yes. */
  get undoIsHelp() {
    const last = this.#steps.at(-1);
    if (!last) return this.game.undo_is_help;
    return last.action === "undo" || this.#rules.awaitsCard(this.state.view);
  }

  /** Whether the table shows a win, which the server may have yet to store. */
  get isWon() {
    return this.#rules.won(this.state.view);
  }

  get busy() {
    return this.#queue.length + this.#wishes.length > 0;
  }

  /**
   * Takes the action that `decide` names, after all earlier wishes. If it names none while a card
   * is still unknown, it is asked again at the next reply, unless that is slow to come.
   * @param {Decide} decide
   * @param {{calm?: boolean, tap?: boolean, peek?: boolean}} [options]
   *   calm waits for every earlier reply
   * @returns {Promise<Outcome>}
   */
  wish(decide, options) {
    return new Promise((done) => {
      this.#wishes.push({ decide, done, ...options });
      this.#advance();
    });
  }

  /** Gives up the taps that the table has not shown yet. */
  cancelTaps() {
    for (const { tap, done } of this.#wishes) if (tap) done(undefined);
    this.#wishes = this.#wishes.filter(({ tap }) => !tap);
  }

  /** Takes actions all at once. @param {string[]} actions */
  playAll(actions) {
    for (const action of actions) this.#enqueue(action, () => {});
    this.#advance();
  }

  /** Takes news from elsewhere: another tab, or a push. @param {Game} game */
  update(game) {
    const newer = game.seq > this.game.seq || (game.seq === this.game.seq && isOver(game));
    if (game.game !== this.game.game || !newer || this.#closed) return;
    const follows = game.seq - (game.actions?.length ?? 0) <= this.#log.length;
    if (follows && this.inStep && !this.#queue.length) this.#adopt(game);
    else this.resume();
  }

  /** Reads the game again, and sends whatever did not arrive. */
  async resume() {
    if (this.#closed) return;
    const round = this.#newRound();
    try {
      const game = await request({ type: "resume", game: this.game.game, since: this.#log.length });
      if (round === this.#round) this.#adopt(game);
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      if (round !== this.#round) return;
      if (mustWait(error)) return this.#tryLater();
      // A game that is gone stays on the table, and each try at it is told why not.
      this.inStep = true;
      this.cutOff = false;
      this.#drop(whyRefused(error) ?? "refused");
      this.#listener.refused(error);
      this.#advance();
    }
  }

  /** The queue as it is kept: a hint is only of use to a table that is open. */
  get #steps() {
    return this.#queue.filter(({ action }) => action !== "hint");
  }

  #newRound() {
    this.inStep = false;
    this.#sent = 0;
    clearTimeout(this.#retryTimer);
    return ++this.#round;
  }

  #tryLater() {
    this.#newRound();
    this.cutOff = true;
    this.#retryTimer = setTimeout(() => this.resume(), RETRY_MS);
    this.#advance();
  }

  /** @param {Game} game with the actions that the log lacks */
  #adopt({ actions = [], ...game }) {
    const { seq } = this.game;
    this.#log = [...this.#log.slice(0, game.seq - actions.length), ...actions];
    const steps = this.#steps;
    const { arrived, why } = compare({ seq, steps }, game, this.#log.slice(seq));
    const stored = steps.slice(0, arrived);
    for (const { done } of stored) done(game);
    this.#queue = this.#queue.filter((queued) => !stored.includes(queued));
    if (game.seq !== seq) {
      this.#stored = stateOf(game);
      this.#tabs.postMessage({ ...game, actions });
    }
    if (why) this.#drop(why, seq + arrived);
    // A hint stands for as long as its position does.
    this.game = game.seq === seq ? { ...game, hint: this.game.hint } : game;
    this.inStep = true;
    this.#heard();
  }

  /** Goes on from a reply: cards have names now, and the game is known to be where it seems. */
  #heard() {
    this.cutOff = false;
    clearTimeout(this.#patienceTimer);
    this.#patienceTimer = 0;
    /** @type {State | undefined} */
    let state = this.#stored;
    for (const queued of this.#queue) {
      state = state && this.#after(state, queued.action);
      queued.state = state;
    }
    this.#advance();
    this.#sendAll();
  }

  #advance(impatient = this.cutOff) {
    if (this.#closed) return;
    while (this.#wishes.length && this.#grant(this.#wishes[0], impatient)) this.#wishes.shift();
    if (!this.#wishes.length) {
      clearTimeout(this.#patienceTimer);
      this.#patienceTimer = 0;
    } else this.#patienceTimer ||= setTimeout(() => this.#advance(true), PATIENCE_MS);
    keep(this.#key, this.#kept(this.game.seq));
    // Only the first goes alone. If the game has moved on elsewhere, a second could meet the right
    // seq by chance, and be played in a position that this table never showed.
    if (this.inStep && !this.#sent && this.#queue.length) this.#sendNext();
    this.#listener.changed();
  }

  /** @param {Wish} wish @param {boolean} impatient @returns {boolean} false if it has to wait */
  #grant({ decide, done, calm, peek }, impatient) {
    const last = this.#queue.at(-1);
    if (last && calm && !impatient) return false;
    const unsure = (last && !last.state) || this.#queue.length >= MOST_UNSTORED;
    const action = unsure || isOver(this.game) ? null : decide(this.state, this.game);
    const showsNothing = action === "hint" || (action && !this.#after(this.state, action));
    const needsReply = action
      ? this.cutOff && showsNothing
      : unsure || (last && !calm && this.#rules.awaitsCard(this.state.view));
    if (needsReply && !impatient) return false;
    if (needsReply) {
      done(undefined);
      this.#listener.unanswered();
    } else if (action) this.#enqueue(action, done, peek);
    else done(null);
    return true;
  }

  /** @param {string} action @param {Queued["done"]} done @param {boolean} [peek] */
  #enqueue(action, done, peek) {
    const before = this.#queue.length ? this.#queue.at(-1)?.state : this.#stored;
    const state = before && this.#after(before, action);
    this.#queue.push({ action, ms: this.#listener.clockMs(), peek, state, done });
  }

  /** @param {State} state @param {string} action @returns {State | undefined} */
  #after(state, action) {
    if (action === "undo") return state.previous;
    if (action === "hint") return state;
    if (action === "resign") return undefined;
    const { view, points } = this.#rules.play(state.view, action);
    return { view, score: state.score + points, depth: state.depth + 1, previous: state };
  }

  #sendAll() {
    while (this.inStep && !this.#closed && this.#sent < this.#queue.length) this.#sendNext();
  }

  async #sendNext() {
    const round = this.#round;
    const queued = this.#queue[this.#sent];
    const { action, done } = queued;
    /** @type {Game} */
    let game;
    try {
      game = await request(requestFor(this.game.game, this.game.seq + this.#sent++, queued));
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      if (round === this.#round) this.#failed(error);
      return;
    }
    if (round !== this.#round) return;
    const before = this.game;
    this.game = game;
    this.#stored = stateOf(game, this.#after(this.#stored, action)?.previous);
    this.#log.push(action);
    this.#queue.shift();
    this.#sent--;
    this.#tabs.postMessage({ ...game, actions: [action] });
    done(game);
    this.#listener.stored(action, before, game);
    this.#heard();
  }

  /** @param {Refused} error the answer to the first in the queue */
  #failed(error) {
    const isHint = this.#queue[0].action === "hint";
    const waits = isHint ? isPassing(error) : mustWait(error);
    const why = !waits && whyRefused(error);
    if (why || error.reason === "clock_leapt") this.#listener.refused(error);
    if (waits) return this.#tryLater();
    if (why && isHint) this.#queue.shift()?.done(undefined);
    else if (why) this.#drop(why);
    this.resume();
    this.#advance();
  }

  /** @param {number} seq @returns {import("./kept.js").Kept | null} */
  #kept(seq) {
    const { game, variant } = this.game;
    const steps = this.#steps.map(({ action, ms }) => ({ action, ms }));
    if (!steps.length) return null;
    return { player: this.#player, game, variant, seq, steps, at_ms: Date.now() };
  }

  /** @param {Why} why @param {number} [seq] that of the first to be dropped */
  #drop(why, seq = this.game.seq) {
    const kept = this.#kept(seq);
    if (kept) {
      keep(newKey(), { ...kept, why });
      resend();
    }
    for (const { done } of [...this.#queue.splice(0), ...this.#wishes.splice(0)]) done(undefined);
    this.#listener.overtaken();
  }
}
