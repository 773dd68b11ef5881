// Brings an entrant to the table: when they ask, or by itself in a live cup.

import { loadFamily } from "../games/load.js";
import { Refused, unlessRefused } from "../lib/api.js";
import { toast } from "../lib/dom.js";
import { errorText } from "../lib/i18n.js";
import { request } from "../lib/socket.js";
import { isOver, isPassing } from "../screen/kept.js";
import { gameOf, isLive, nextRound, playable, takesPart } from "./schedule.js";

/** @import {Game} from "#messages" */
/** @import {Watch} from "./watch.js" */

const TICK_MS = 250;
const TRIES = 8;
const RETRY_MS = 500;

/** @param {Refused} error */
const isEarly = (error) => error.reason === "round_not_open" || isPassing(error);

export class Dealer {
  /** The game on the table. @type {Game | null} */
  game = null;
  onChange = () => {};
  #watch;
  #isDealing = false;
  /** Rounds that this page has been to. It does not go back to one unasked. @type {Set<number>} */
  #visited = new Set();
  /** A round whose clock was running when the page was opened. @type {number | undefined} */
  #begun;

  /** @param {Watch} watch @param {{resumes: boolean}} options Whether to go on with a begun game. */
  constructor(watch, { resumes }) {
    this.#watch = watch;
    const [first] = playable(watch.tournament);
    if (resumes && first && gameOf(watch.tournament, first)) this.#begun = first.round;
    const ticker = setInterval(() => this.#tick(), TICK_MS);
    watch.signal.addEventListener("abort", () => clearInterval(ticker));
  }

  /** Throws Refused. @param {number} round */
  async deal(round) {
    if (this.#isDealing) return;
    this.#isDealing = true;
    try {
      // First, so that no clock runs while a table is fetched.
      await loadFamily(this.#watch.tournament.rounds[round - 1].variant);
      const game = await this.#start(round);
      this.#visited.add(round);
      if (!isOver(game) && !this.#watch.signal.aborted) this.game = game;
      this.onChange();
    } finally {
      this.#isDealing = false;
      if (!this.game) this.#watch.refresh();
    }
  }

  leaveTable() {
    this.game = null;
    this.onChange();
  }

  /** @param {number} round @returns {Promise<Game>} */
  async #start(round) {
    const { code, signal } = this.#watch;
    for (let tries = 1; ; tries++) {
      if (signal.aborted) throw Refused.playerChanged();
      try {
        return await request({ type: "start", mode: "tournament", tournament: code, round });
      } catch (error) {
        if (!(error instanceof Refused && isEarly(error)) || tries === TRIES) throw error;
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
  }

  #tick() {
    const round = this.#due();
    if (!round || this.#visited.has(round) || this.game || document.hidden) return;
    unlessRefused(this.deal(round), (error) => {
      if (isEarly(error)) return;
      this.#visited.add(round);
      if (error.reason !== "round_closed") toast(errorText(error));
    });
  }

  /** By the clock, since a crowd's pushes can be seconds late. */
  #due() {
    const { tournament, now, refusal } = this.#watch;
    if (!takesPart(tournament) || refusal) return;
    if (!isLive(tournament)) return this.#begun;
    const rounds = [...playable(tournament), nextRound(tournament)];
    return rounds.find((round) => round && round.opens_ms <= now() && now() < round.closes_ms)
      ?.round;
  }
}
