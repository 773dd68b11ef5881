// Follows a tournament, and holds the latest that the server has said of it. A player is pushed its
// changes. Anyone else asks now and then, as a socket would need a guest.

import { api, Refused, unlessRefused } from "../lib/api.js";
import { pause } from "../lib/lifetime.js";
import { onOpen, onPush, request, serverNow } from "../lib/socket.js";
import { hasEnded, isLive, lastOpened, nextChangeMs } from "./schedule.js";

/** @import {Site, Tournament} from "#messages" */
/** @typedef {{site: Site, signal: AbortSignal, code: string, limit: number}} Arrival */

const RETRY_MS = 2000;
const POLL_MS = { soonest: 1000, live: 2000, slow: 15_000 };

export class Watch {
  /** Why the tournament can no longer be seen. @type {Refused | null} */
  refusal = null;
  onChange = () => {};
  #heardAt = performance.now();
  #isPushed = false;

  /** @param {Arrival} arrival */
  static async begin(arrival) {
    if (!arrival.code) throw Refused.because("not_found", "no_tournament");
    return new Watch(arrival, await read(arrival, 0));
  }

  /** @param {Arrival} arrival @param {Tournament} tournament */
  constructor({ site, signal, limit }, tournament) {
    this.site = site;
    this.signal = signal;
    this.code = tournament.tournament;
    /** How many of the standings it holds, and of the results of the last round to have opened. */
    this.limit = limit;
    this.tournament = tournament;
    if (site.me) this.#listen();
    else this.#poll();
    const onVisible = () => document.hidden || (this.#isPushed && this.refresh());
    document.addEventListener("visibilitychange", onVisible, { signal });
  }

  /** The server's clock, whatever the device's says. */
  now = () =>
    Math.max(
      this.tournament.now_ms + performance.now() - this.#heardAt,
      this.#isPushed ? serverNow() : 0,
    );

  /** Calls one of its routes, and shows what came of that.
   * @param {import("../lib/api.js").Method} method @param {string} path @param {object} [body] */
  async ask(method, path, body) {
    try {
      await api(method, `tournaments/${this.code}${path}?limit=0&round=0`, body);
    } finally {
      await this.refresh();
    }
  }

  async refresh() {
    if (this.signal.aborted) return;
    if (this.site.me && !this.#isPushed) this.#listen();
    const fresh = await unlessRefused(read(this, lastOpened(this.tournament)), (error) => {
      // A socket that is down asks again once it is back.
      if (error.passing && this.#isPushed && error.reason !== "offline")
        setTimeout(() => this.refresh(), RETRY_MS);
      if (error.passing || error.reason === "player_changed" || this.signal.aborted) return;
      this.refusal = error;
      this.onChange();
    });
    if (fresh) this.#hear(fresh);
  }

  #listen() {
    this.#isPushed = true;
    onPush("tournament", (pushed) => this.#hear(pushed), this.signal);
    onOpen(() => this.refresh(), this.signal);
  }

  async #poll() {
    while (!this.signal.aborted && !this.#isPushed) {
      const { tournament } = this;
      const usual = isLive(tournament) && !hasEnded(tournament) ? POLL_MS.live : POLL_MS.slow;
      const dueMs = Math.max(POLL_MS.soonest, nextChangeMs(tournament) - this.now());
      await pause(Math.min(usual, dueMs), this.signal);
      await this.refresh();
    }
  }

  /** @param {Tournament} tournament */
  #hear(tournament) {
    if (tournament.tournament !== this.code || this.signal.aborted) return;
    this.tournament = tournament;
    this.refusal = null;
    this.#heardAt = performance.now();
    this.onChange();
  }
}

/** @param {Arrival} arrival @param {number} round Thought to be the last to have opened.
 * @returns {Promise<Tournament>} */
async function read(arrival, round) {
  const { site, code, limit } = arrival;
  if (site.me) return request({ type: "tournament.watch", tournament: code, limit });
  const tournament = await api("GET", `tournaments/${code}?limit=${limit}&round=${round}`);
  if (tournament.duel) return api("GET", `tournaments/${code}`);
  return lastOpened(tournament) === round ? tournament : read(arrival, lastOpened(tournament));
}
