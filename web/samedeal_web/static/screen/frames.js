/** A game's replay, read from the server. */

import { api } from "../lib/api.js";

/** @import {Frame, Replay} from "#messages" */

/** @param {string} game @returns {Promise<Replay>} with all of its frames */
export async function loadReplay(game) {
  const route = `games/${encodeURIComponent(game)}/replay`;
  /** @type {Replay} */
  const replay = await api("GET", route);
  let page = replay;
  while (page.frames.length && replay.frames.length < replay.total) {
    page = await api("GET", `${route}?offset=${replay.frames.length}`);
    replay.frames.push(...page.frames);
  }
  return replay;
}

/** The deal and the moves that stand: frame n is the position at depth n. @param {Frame[]} frames */
export function standingLine(frames) {
  /** @type {Frame[]} */
  const line = [];
  for (const frame of frames) {
    line[frame.depth] ??= frame;
    line.length = frame.depth + 1;
  }
  return line;
}

/** How many moves each frame has taken, counted as the table does.
 * @param {Frame[]} frames @param {import("../games/types.js").Rules} rules */
export function moveCounts(frames, rules) {
  let count = 0;
  return frames.map(({ action, table }) => {
    if (action && !["hint", "resign"].includes(action) && !rules.isFree?.(table, action)) count++;
    return count;
  });
}

/** Whether help froze a ranked result, and the frame whose score the board shows.
 * @param {Replay} replay */
export function freezeOf({ ranked, frames }) {
  const at = ranked ? frames.findIndex((frame) => frame.frozen) : -1;
  if (at < 1) return null;
  const best = frames.slice(0, at).reduce((a, b) => (b.score > a.score ? b : a));
  return { byHelp: ["hint", "undo"].includes(frames[at].action ?? ""), best };
}
