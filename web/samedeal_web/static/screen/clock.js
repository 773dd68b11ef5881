/** An unranked game's clock, which runs only while the player is at the table. */

const STORAGE_KEY = "samedeal.clocks";
// The server has the clock as of the last move. The time since then is kept for this many games.
const GAMES = 20;

/** @returns {Map<string, number>} */
function saved() {
  try {
    return new Map(JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "[]"));
  } catch {
    return new Map();
  }
}

/** @param {string} game @param {number} ms */
function save(game, ms) {
  const clocks = saved();
  const latest = Math.max(ms, clocks.get(game) ?? 0);
  clocks.delete(game);
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify([...clocks, [game, latest]].slice(-GAMES)));
  } catch {
    // After a reload the clock then goes on from the last move.
  }
}

/** @param {string} game */
export function stopwatch(game) {
  let ms = saved().get(game) ?? 0;
  /** @type {number | null} */
  let since = null;
  const elapsed = () => ms + (since === null ? 0 : Math.max(0, performance.now() - since));
  return {
    read: () => Math.floor(elapsed()),
    /** @param {boolean} running @param {number} leastMs the server's, which another tab may move on */
    set(running, leastMs) {
      const wasRunning = since !== null;
      ms = Math.max(elapsed(), leastMs, (running && !wasRunning && saved().get(game)) || 0);
      since = running ? performance.now() : null;
      if (wasRunning && !running) save(game, Math.floor(ms));
    },
  };
}
