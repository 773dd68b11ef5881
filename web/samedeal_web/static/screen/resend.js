/** Sends the moves that a closed table left in this browser, from whatever page is open. */

import { Refused } from "../lib/api.js";
import { onPlayer, shownId } from "../lib/player.js";
import { request } from "../lib/socket.js";
import { showDropped } from "./dropped.js";
import { allKept, compare, keep, mustWait, ROLL_CALL, requestFor, whyRefused } from "./kept.js";

/** @import {Game} from "#messages" */
/** @import {Kept, Why} from "./kept.js" */

const ROLL_CALL_MS = 2000;
const AGAIN_MS = 2000;
// What is kept for players who are not signed in: for how long, and from how many tables.
const WAIT_DAYS = 30;
const WAITING_TABLES = 50;
const DAY_MS = 86_400_000;

let latest = Promise.resolve();
let isPlanned = false;
let timer = 0;

/** Resolves once all that can be sent now has been. */
export function resend() {
  if (isPlanned) return latest;
  isPlanned = true;
  latest = latest.then(round, round);
  return latest;
}

async function round() {
  isPlanned = false;
  clearTimeout(timer);
  const player = shownId();
  forgetOldest(player);
  const left = await leftByClosedTables();
  for (const [key, kept] of allKept()) {
    if (left.has(key) && kept.player === player) await send(key, kept);
  }
  const all = allKept();
  const isMine = (/** @type {Kept} */ kept) => kept.player === shownId();
  // A table that is open now may close before it has sent its own.
  if (all.some(([key, kept]) => !kept.why && (isMine(kept) || !left.has(key))))
    timer = setTimeout(resend, AGAIN_MS);
  await showDropped(
    all.filter(([key, kept]) => (isMine(kept) ? kept.why : left.has(key) && !kept.told)),
    WAIT_DAYS,
  );
}

/** @param {string} player the one signed in, whose moves are never forgotten untold */
function forgetOldest(player) {
  const waiting = allKept().filter(([, kept]) => kept.player !== player);
  for (const [newer, [key, { at_ms }]] of waiting.reverse().entries()) {
    if (newer >= WAITING_TABLES || Date.now() - at_ms > WAIT_DAYS * DAY_MS) keep(key, null);
  }
}

/**
 * A tab that was killed has not said that it left, so the tables are asked. One that sleeps does not
 * answer either. Both may then send its moves, and `seq` stores each once.
 */
async function leftByClosedTables() {
  const unsent = allKept().filter(([, { why }]) => !why);
  const left = new Set(unsent.map(([key]) => key));
  const doubtful = new Set(unsent.flatMap(([key, kept]) => (kept.left ? [] : key)));
  if (!doubtful.size) return left;
  const tables = new BroadcastChannel(ROLL_CALL);
  await new Promise((resolve) => {
    setTimeout(resolve, ROLL_CALL_MS);
    tables.onmessage = ({ data }) => {
      if (doubtful.delete(data)) left.delete(data);
      if (!doubtful.size) resolve(null);
    };
    tables.postMessage(null);
  });
  tables.close();
  return left;
}

/** @param {string} key @param {Kept} kept */
async function send(key, kept) {
  let rest = kept;
  /** @param {Why | null} why */
  const end = (why) => keep(key, why && rest.steps.length ? { ...rest, why } : null);
  const tables = new BroadcastChannel(`samedeal.${kept.game}`);
  try {
    /** @type {Game} */
    let game = await request({ type: "resume", game: kept.game, since: kept.seq });
    const { arrived, why } = compare(kept, game, game.actions ?? []);
    rest = { ...kept, seq: kept.seq + arrived, steps: kept.steps.slice(arrived) };
    while (!why && rest.steps.length) {
      const [step, ...steps] = rest.steps;
      game = await request(requestFor(kept.game, game.seq, step));
      rest = { ...kept, seq: game.seq, steps };
      tables.postMessage({ ...game, actions: [step.action] });
    }
    end(why);
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    const why = !mustWait(error) && whyRefused(error);
    if (why) end(why);
  } finally {
    tables.close();
  }
}

onPlayer("change", resend);
