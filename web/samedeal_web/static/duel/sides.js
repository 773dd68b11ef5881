// Who is who in a duel, as its reader sees it.

/** @import {Duel, Player, Seat, Tournament} from "#messages" */
/**
 * @typedef {object} Sides
 * @property {Duel} duel
 * @property {Seat[]} seats The reader's first.
 * @property {Seat | undefined} own
 * @property {Player | null} rival Who has the other seat, or for whom it is kept.
 * @property {number[]} points Of each seat.
 */

/** @param {Tournament} tournament One that is a duel. @param {Player | null} me @returns {Sides} */
export function sidesOf(tournament, me) {
  const duel = /** @type {Duel} */ (tournament.duel);
  const own = duel.seats.find(({ player }) => player.id === me?.id);
  const seats = own ? [own, ...duel.seats.filter((seat) => seat !== own)] : duel.seats;
  const points = seats.map(
    ({ player }) => tournament.standings.find((row) => row.player.id === player.id)?.points ?? 0,
  );
  return { duel, seats, own, rival: seats[1]?.player ?? duel.kept_for, points };
}

/** @param {Tournament} tournament @param {number} round @param {Player} player */
export const resultOf = ({ rounds }, round, player) =>
  rounds[round - 1].results.find((result) => result.player.id === player.id);
