// A board as it changes: pushed to a player, and polled for a mere visitor, who has no socket.

import { api, Refused } from "./api.js";
import { pause } from "./lifetime.js";
import { onOpen, onPush, request } from "./socket.js";

/** @import {Board} from "#messages" */
/**
 * @typedef {{variant: string, date: string, period: "day" | "week", group: string | null,
 *   around: boolean}} Query
 * @typedef {{signal: AbortSignal, onBoard: (board: Board) => void,
 *   onRefused?: (error: Refused) => void}} Listener
 */

/** @typedef {import("#messages").WeekEntry & Partial<import("#messages").DayEntry>} Entry */

export const PAGE_ROWS = 20;
const AROUND_ROWS = 7; // as many as a socket is pushed
const POLL_MS = 2000;

/** Each of the three gives a function that asks again at once.
 * @param {Query} query @param {Listener} listener */
export function watchBoard(query, listener) {
  const { signal, onBoard } = listener;
  const watch = () => load(() => request({ type: "board.watch", ...query }), listener);
  const keys = /** @type {(keyof Query)[]} */ (Object.keys(query));
  const isAsked = (/** @type {Board} */ board) => keys.every((key) => board[key] === query[key]);
  const unwatch = () => request({ type: "board.unwatch", ...query }).catch(() => {});
  onPush("board", (board) => isAsked(board) && onBoard(board), signal);
  signal.addEventListener("abort", unwatch);
  watch().then(() => onOpen(watch, signal));
  return watch;
}

/** @param {Query} query @param {Listener} listener @param {number} offset */
export function pollBoard(query, listener, offset) {
  const read = reader(query, listener, offset);
  const poll = async () => {
    while (await read()) await pause(POLL_MS, listener.signal);
  };
  poll();
  return read;
}

/** For a final board. @param {Query} query @param {Listener} listener @param {number} offset */
export function readBoard(query, listener, offset) {
  const read = reader(query, listener, offset);
  read();
  return read;
}

/** @param {Query} query @param {Listener} listener @param {number} offset */
function reader({ variant, date, period, group, around }, listener, offset) {
  const limit = around ? AROUND_ROWS : PAGE_ROWS;
  const fields = new URLSearchParams({ offset: `${offset}`, limit: `${limit}` });
  if (group) fields.set("group", group);
  if (around) fields.set("around", "me");
  const route = period === "day" ? "leaderboard" : "week";
  return () => load(() => api("GET", `daily/${variant}/${date}/${route}?${fields}`), listener);
}

/** Asks until the board has come, or cannot. @param {() => Promise<Board>} ask @param {Listener} listener */
async function load(ask, { signal, onBoard, onRefused }) {
  while (!signal.aborted) {
    try {
      const board = await ask();
      if (!signal.aborted) onBoard(board);
      return true;
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      onRefused?.(error);
      if (!error.passing) break;
    }
    await pause(POLL_MS, signal);
  }
  return false;
}
