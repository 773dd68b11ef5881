// Why a result has its rank, in words. It needs the texts of "board".

import { formatClock, locale, t } from "./i18n.js";

/**
 * A week's row has only a score, and a race's no moves.
 * @typedef {{rank: number, score: number, steps?: number | null, actions?: number, ms?: number}} Result
 */

const MINUTE_MS = 60_000;
const ordinals = new Intl.PluralRules(locale, { type: "ordinal" });

/** "1st", "22nd". @param {number} rank */
export function ordinal(rank) {
  const form = { one: 1, two: 2, few: 3 }[/** @type {string} */ (ordinals.select(rank))] ?? "n";
  return t(`board.nth.${form}`, { rank });
}

/** A day of release 1.0 has no steps, and orders by actions. @param {Result} row */
export const movesOf = (row) => row.steps ?? row.actions;

/**
 * "4th: same score, 7 moves more than 1st". The row just above is named too, if a closer tie-break
 * decides against it. It is "" for a first place that nobody's score equals.
 * @param {Result} row
 * @param {Result[]} rows Those in view, in order.
 * @param {Result | null} [leader]
 */
export function rankReason(row, rows, leader) {
  const better = [leader, ...rows].flatMap((other) =>
    other && other.rank < row.rank ? other : [],
  );
  const [toFirst, toAbove] = [better[0], better.at(-1)].map((other) => other && gap(row, other));
  const below = rows.find((other) => other.rank > row.rank);
  const lead = row.rank === 1 && below?.score === row.score ? gap(row, below) : undefined;
  const shared = rows.filter((other) => other.rank === row.rank).length > 1;
  const reasons = [
    toFirst?.text,
    toAbove && toAbove.depth > (toFirst?.depth ?? 0) && toAbove.text,
    shared ? t("board.why.equal") : lead?.text,
  ].filter(Boolean);
  const rank = shared ? t("board.tied", { rank: ordinal(row.rank) }) : ordinal(row.rank);
  if (!reasons.length) return row.rank === 1 ? "" : rank;
  return t("board.why", { rank, reasons: reasons.join(t("board.why.and")) });
}

/** The first thing that tells two results apart, and how far down the order it comes.
 * @param {Result} row @param {Result} other */
function gap(row, other) {
  const rank = ordinal(other.rank);
  const points = other.score - row.score;
  if (points) return { depth: 0, text: t("board.why.points", { count: points, rank }) };
  const moves = (movesOf(row) ?? 0) - (movesOf(other) ?? 0);
  if (moves) {
    const values = { count: Math.abs(moves), rank };
    return { depth: 1, text: t(moves > 0 ? "board.why.more" : "board.why.fewer", values) };
  }
  const ms = (row.ms ?? 0) - (other.ms ?? 0);
  if (!ms) return undefined;
  const same = t(movesOf(row) === undefined ? "board.why.sameScore" : "board.why.sameMoves");
  const values = { same, time: duration(Math.abs(ms)), rank };
  return { depth: 2, text: t(ms > 0 ? "board.why.slower" : "board.why.faster", values) };
}

/** Never rounded to nothing: a millisecond can decide a rank. @param {number} ms */
export function duration(ms) {
  if (ms >= MINUTE_MS) return formatClock(ms);
  const digits = ms < 1000 ? 3 : 1;
  const seconds = (ms / 1000).toLocaleString(locale, { maximumFractionDigits: digits });
  return t("board.seconds", { seconds });
}

/** A row's time, to as many decimals as tell it from the rows that only time does.
 * @param {Result} row @param {Result[]} rows */
export function tieClock(row, rows) {
  const { ms = 0 } = row;
  const rivals = rows.filter((other) => gap(row, other)?.depth === 2);
  const blurs = (/** @type {number} */ unit) =>
    rivals.some((other) => Math.floor((other.ms ?? 0) / unit) === Math.floor(ms / unit));
  if (!blurs(1000)) return formatClock(ms);
  const point = (0.5).toLocaleString(locale).charAt(1);
  return formatClock(ms) + point + `${ms % 1000}`.padStart(3, "0").slice(0, blurs(100) ? 3 : 1);
}
