// Where a tournament stands in time, and what that leaves its reader to play.

/** @import {ListedTournament, Round, Tournament} from "#messages" */
/** @typedef {Tournament | ListedTournament} Known */

/** How much longer than its game a live round may be open. */
export const LIVE_SPARE_SECONDS = 120;

/** Its rounds come one at a time, each open little longer than its game, so all play at once.
 * @param {Known} tournament */
export const isLive = ({ rounds, seconds, open_seconds, every_seconds }) =>
  open_seconds <= seconds + LIVE_SPARE_SECONDS &&
  (rounds.length === 1 || every_seconds >= open_seconds);

/** @param {Known} tournament */
export const hasEnded = ({ status }) => status === "over" || status === "cancelled";

/** The reader has entered, and is still in its group if it has one. @param {Known} tournament */
export const takesPart = ({ you }) => Boolean(you?.entered && you.eligible);

/** A live round is dealt only on the tournament's own pages, so nothing should lead the reader off.
 * @param {Known} tournament */
export const mustStay = (tournament) =>
  isLive(tournament) && takesPart(tournament) && !hasEnded(tournament);

/** @param {Round} round */
export const hasOpened = ({ state }) => state === "open" || state === "closed";

/** Its number, or 0. @param {Known} tournament */
export const lastOpened = ({ rounds }) => rounds.filter(hasOpened).length;

/** @param {Known} tournament @returns {Round[]} */
export const openRounds = ({ rounds }) => rounds.filter(({ state }) => state === "open");

/** @param {Known} tournament @returns {Round | undefined} */
export const nextRound = ({ rounds }) => rounds.find(({ state }) => state === "upcoming");

/** When a round next opens or closes; Infinity if none will. @param {Known} tournament */
export const nextChangeMs = (tournament) =>
  Math.min(
    nextRound(tournament)?.opens_ms ?? Number.POSITIVE_INFINITY,
    ...openRounds(tournament).map(({ closes_ms }) => closes_ms),
  );

/** The reader's game of a round. @param {Known} tournament @param {Round} round */
export const gameOf = ({ you }, { round }) => you?.games[round - 1] ?? null;

/** The open rounds that the reader can start or go on with, those they have begun first.
 * @param {Known} tournament */
export function playable(tournament) {
  const open = takesPart(tournament) ? openRounds(tournament) : [];
  return [
    ...open.filter((round) => gameOf(tournament, round)?.finished === false),
    ...open.filter((round) => !gameOf(tournament, round)),
  ];
}
