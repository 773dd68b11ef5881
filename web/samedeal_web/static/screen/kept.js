/**
 * Moves that a table has shown and the server has yet to store, and those that had to be dropped.
 * Each table writes under a key of its own, so two tabs never overwrite each other.
 */

/** @import {Refused} from "../lib/api.js" */
/** @import {Game} from "#messages" */

/** @typedef {{action: string, ms?: number, peek?: boolean}} Step
 *   With the clock of an unranked game, and whether a hint may look at hidden cards. */
/** @typedef {"moved" | "over" | "expired" | "race" | "round" | "refused"} Why */
/**
 * @typedef {object} Kept
 * @property {string} player
 * @property {string} game
 * @property {string} variant
 * @property {number} seq where the game stood before the first of them
 * @property {Step[]} steps
 * @property {number} at_ms on this device's clock
 * @property {boolean} [left] their table has closed
 * @property {Why} [why] they were dropped, and the player has yet to read so
 * @property {boolean} [told] someone else has read that they wait for their player
 */

/** Open tables answer here with their keys, so that nobody else sends their moves. */
export const ROLL_CALL = "samedeal.kept";
const PREFIX = `samedeal.kept.${new URL(document.baseURI).pathname}.`;
const NOT_MOVES = ["undo", "hint", "resign"];
const NOT_THEIRS = ["player_changed", "not_your_game", "signed_out", "banned"];

/** What storage would not take. It lasts as long as the page. @type {Map<string, Kept>} */
const inMemory = new Map();

export const newKey = () => PREFIX + crypto.getRandomValues(new Uint32Array(2)).join("-");

/** Whether leaving the page would lose moves. */
export const isAtRisk = () => [...inMemory.values()].some(({ why }) => !why);

/** @param {BeforeUnloadEvent} event */
function warn(event) {
  event.preventDefault();
  event.returnValue = true;
}

/** @param {string} key @param {Kept | null} kept null forgets them */
export function keep(key, kept) {
  inMemory.delete(key);
  try {
    if (kept) localStorage.setItem(key, JSON.stringify(kept));
    else localStorage.removeItem(key);
  } catch {
    if (kept) inMemory.set(key, kept);
  }
  if (isAtRisk()) addEventListener("beforeunload", warn);
  else removeEventListener("beforeunload", warn);
}

/** @returns {[string, Kept][]} by key, the oldest first */
export function allKept() {
  /** @type {Map<string, Kept>} */
  const found = new Map();
  try {
    for (const key of Object.keys(localStorage)) {
      const kept = key.startsWith(PREFIX) && parse(localStorage.getItem(key));
      if (kept) found.set(key, kept);
    }
  } catch {
    // Storage is blocked.
  }
  return [...new Map([...found, ...inMemory])].sort(([, a], [, b]) => a.at_ms - b.at_ms);
}

/** @param {string | null} text @returns {Kept | null} */
function parse(text) {
  try {
    const kept = JSON.parse(text ?? "");
    return Array.isArray(kept.steps) ? kept : null;
  } catch {
    return null;
  }
}

/** @param {string} game @param {number} seq @param {Step} step */
export function requestFor(game, seq, { action, ms, peek }) {
  const what = NOT_MOVES.includes(action) ? { type: action } : { type: "move", move: action };
  return { ...what, game, seq, ms, peek };
}

/** Whether the same request is worth sending again within seconds. @param {Refused} error */
export const isPassing = ({ code, reason }) =>
  reason === "too_fast" || (code === "unavailable" && reason !== "solver_failed");

/** Whether moves that met this refusal wait, for the server or their player. @param {Refused} error */
export const mustWait = (error) => error.passing || NOT_THEIRS.includes(error.reason);

/** Why moves are dropped after any other refusal; null if the game must be read to tell.
 * @param {Refused} error @returns {Why | null} */
export function whyRefused({ code, reason }) {
  if (code === "stale" || reason === "game_over") return null;
  return code === "not_found" ? "expired" : "refused";
}

/** @param {Game} game */
export const isOver = ({ status }) => status !== "playing" && status !== "stuck";

/**
 * How many of the kept moves the server has, and why the rest cannot follow, if they cannot.
 * A hint moves no card, so one that was asked for elsewhere is not in their way.
 * @param {Pick<Kept, "seq" | "steps">} kept @param {Game} game
 * @param {string[]} actions the game's, from `kept.seq` on
 * @returns {{arrived: number, why: Why | null}}
 */
export function compare({ seq, steps }, game, actions) {
  const stored = actions.filter((action) => action !== "hint");
  let arrived = 0;
  while (arrived < steps.length && steps[arrived].action === stored[arrived]) arrived++;
  const { race, tournament } = game.deal;
  if (game.status === "expired")
    return { arrived, why: race ? "race" : tournament ? "round" : "expired" };
  if (isOver(game)) return { arrived, why: "over" };
  return { arrived, why: arrived < stored.length || game.seq < seq ? "moved" : null };
}
