// The three kinds of tournament, as plans for the form to change, and the terms that a plan comes to.

import { VARIANTS } from "../games/index.js";
import { addDays, monday } from "../lib/dates.js";
import { momentOf, wallTime } from "../lib/zones.js";
import { isLive } from "./schedule.js";

/** @import {Tournament} from "#messages" */
/** @typedef {typeof PRESETS[number]} Preset */
/**
 * @typedef {object} Plan
 * @property {Preset} preset
 * @property {number} rounds
 * @property {number} bestOf
 * @property {number} seconds Of a game.
 * @property {boolean} [keepsSeconds] Someone chose them, so they do not follow the games.
 * @property {number | null} startsMs Null for at once.
 * @property {number} untilMs When all rounds close, in "friday".
 * @property {number} spare Seconds that a round of "live" is open beyond its game.
 * @property {number} gap Seconds between the rounds of "live".
 * @property {number} open Seconds that a round of "league" is open.
 * @property {number} every Seconds between the openings of "league".
 */

export const PRESETS = /** @type {const} */ (["live", "friday", "league"]);
export const DAY_SECONDS = 86_400;
const MINUTE_MS = 60_000;
const FIVE_MINUTES_MS = 5 * MINUTE_MS;

/** The time for a game that suits the longest of these. @param {Preset} preset @param {string[]} variants */
export function usualSeconds(preset, variants) {
  const needs = variants.map((variant) => VARIANTS[variant].leastMinutes ?? 0);
  return 60 * Math.max(preset === "live" ? 3 : 5, ...needs);
}

/** @param {Preset} preset @param {number} nowMs @returns {Plan} */
export function planOf(preset, nowMs) {
  const today = wallTime(nowMs).slice(0, 10);
  // From Friday itself, the one after.
  const friday = addDays(monday(addDays(today, 3)), 4);
  const own = {
    live: { startsMs: (Math.ceil(nowMs / FIVE_MINUTES_MS) + 2) * FIVE_MINUTES_MS },
    friday: { startsMs: null },
    league: { rounds: 30, bestOf: 20, startsMs: momentOf(`${addDays(today, 1)}T00:00`) },
  };
  const untilMs = momentOf(`${friday}T17:00`);
  const times = { spare: 20, gap: 30, open: DAY_SECONDS, every: DAY_SECONDS };
  const seconds = usualSeconds(preset, []);
  return { preset, rounds: 5, bestOf: 5, seconds, untilMs, ...times, ...own[preset] };
}

/** The same again, from now. @param {Tournament} before @param {number} nowMs @returns {Plan} */
export function planAfter(before, nowMs) {
  const { seconds, open_seconds: open, every_seconds: every } = before;
  const preset = isLive(before) ? "live" : every ? "league" : "friday";
  const own = {
    live: { spare: open - seconds, gap: Math.max(0, every - open) },
    friday: {},
    league: { open, every },
  };
  const counts = { rounds: before.rounds.length, bestOf: before.best_of };
  return { ...planOf(preset, nowMs), ...counts, seconds, keepsSeconds: true, ...own[preset] };
}

/** @param {Plan} plan @param {number} nowMs */
export function timesOf({ preset, seconds, startsMs, untilMs, spare, gap, open, every }, nowMs) {
  // On the minute, so that the closes are too.
  const starts_ms = startsMs ?? Math.floor(nowMs / MINUTE_MS) * MINUTE_MS;
  const [open_seconds, every_seconds] = {
    live: [seconds + spare, seconds + spare + gap],
    friday: [(untilMs - starts_ms) / 1000, 0],
    league: [open, every],
  }[preset];
  return { seconds, starts_ms, open_seconds, every_seconds };
}
