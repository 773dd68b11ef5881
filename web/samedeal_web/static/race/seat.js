// This page's place in a race, as a player, a host or a watcher. It is taken again after every
// reconnection, and holds the latest that the server has said.

import { Refused } from "../lib/api.js";
import { onOpen, onPush, request } from "../lib/socket.js";

/** @import {Game, Me, Race, Site} from "#messages" */
/** @typedef {{site: Site, me: Me, code: string, watchOnly: boolean, signal: AbortSignal}} Arrival */

const RETRY_MS = 2000;

export class Seat {
  /** The player's game, once it is dealt. @type {Game | null} */
  game = null;
  /** Why this page is out of the race. @type {Refused | null} */
  refusal = null;
  onChange = () => {};
  /** Has a result here, though a push may leave it out. */
  wasDealt = false;
  leaving = false;
  #dueAt = 0;

  /** @param {Arrival} arrival */
  static async take(arrival) {
    const seat = new Seat(arrival, await request({ type: "race.watch", race: arrival.code }));
    await seat.#enter();
    return seat;
  }

  /** @param {Arrival} arrival @param {Race} race */
  constructor({ site, me, watchOnly, signal }, race) {
    this.site = site;
    this.me = me;
    this.watchOnly = watchOnly;
    this.signal = signal;
    this.race = race;
    this.#hear(race);
    const dealt = (/** @type {Game} */ game) => {
      if (game.deal.race !== race.race || watchOnly) return;
      this.game = game;
      this.onChange();
    };
    onPush("race", (pushed) => this.#pushed(pushed), signal);
    onPush("game", dealt, signal);
    onPush("error", (error) => this.#refuse(new Refused(error)), signal);
    onOpen(() => this.#return(), signal);
    signal.addEventListener("abort", () => {
      this.onChange = () => {};
    });
  }

  get hosting() {
    return this.race.host === this.me.id;
  }

  /** The player's own row, if they are racing. */
  get row() {
    return this.race.standings.find(({ player }) => player.id === this.me.id);
  }

  /** @param {Race["you"][number]} mark */
  is(mark) {
    return this.race.you.includes(mark);
  }

  /** Joining again has a new name pushed to everyone. */
  renamed = async () => {
    if (this.row && !this.is("removed")) await this.ask("join");
  };

  /** Until the race's next status. */
  msLeft = () => Math.max(0, this.#dueAt - performance.now());

  /** @param {string} step As in "start". @param {object} [fields] */
  async ask(step, fields) {
    this.#hear(await request({ type: `race.${step}`, race: this.race.race, ...fields }));
  }

  async rematch() {
    const next = await request({ type: "race.rematch", race: this.race.race });
    this.#hear({ ...this.race, rematch: next.race });
  }

  async leave() {
    this.leaving = true;
    // The page is about to go, and must not come back for its place meanwhile.
    await this.ask("leave").catch((error) => {
      this.leaving = false;
      throw error;
    });
  }

  async #enter() {
    if (this.watchOnly || this.signal.aborted || this.is("removed")) return;
    if (this.hosting && !this.row) return;
    try {
      await this.ask("join");
    } catch (error) {
      const reason = error instanceof Refused && error.reason;
      if (reason !== "race_started" && reason !== "race_removed") throw error;
      await this.ask("watch", { play_next: true });
    }
  }

  async #return() {
    if (this.refusal || this.leaving || this.signal.aborted) return;
    try {
      await this.ask("watch");
      await this.#enter();
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      if (!error.passing) this.#refuse(error);
      else if (error.reason !== "offline") setTimeout(() => this.#return(), RETRY_MS);
    }
  }

  /** @param {Race} race */
  #pushed(race) {
    if (race.race !== this.race.race) return;
    const [raced, wasRemoved] = [this.row, this.is("removed")];
    const isRemoved = race.you.includes("removed");
    // A push leaves out a removed player's own row, which their podium needs.
    if (isRemoved && race.status === "over") return void this.#return();
    this.#hear(race);
    const takenForGone = raced && !this.row && !race.host;
    if (takenForGone || (wasRemoved && !isRemoved)) this.#return();
  }

  /** @param {Race} race */
  #hear(race) {
    this.race = race;
    this.wasDealt ||= race.status === "running" && Boolean(this.row);
    if (this.is("removed")) this.game = null;
    this.#dueAt = performance.now() + (race.ms_left ?? 0);
    this.onChange();
  }

  /** @param {Refused} refusal */
  #refuse(refusal) {
    this.refusal ??= refusal;
    this.onChange();
  }
}
