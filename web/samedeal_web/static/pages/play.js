/** Any of the player's games by its id; or a solo game, found or dealt from what a link asks for. */

import { checkVariant, VARIANTS } from "../games/index.js";
import { loadFamily } from "../games/load.js";
import { numberOf } from "../games/numbers.js";
import { api, ensurePlayer, Refused, unlessRefused } from "../lib/api.js";
import { botLevel } from "../lib/bots.js";
import { fill, h, p } from "../lib/dom.js";
import { link, linkButton } from "../lib/elements.js";
import { errorText, t } from "../lib/i18n.js";
import { myGames } from "../lib/my-games.js";
import { setting } from "../lib/settings.js";
import { request } from "../lib/socket.js";
import { showAwaiting } from "../screen/awaiting.js";
import { contestPath, dailyPath, gamePath } from "../screen/links.js";
import { isOutOfReach, patiently, resume, resumeIfMine } from "../screen/opening.js";
import { sit } from "../screen/sitting.js";

/** @import {Game, MyGame} from "#messages" */
/** @import {Visit} from "../lib/visit.js" */
/** @typedef {{variant: string, seed: string | null, ghost: string | null,
 *   level: string | null, difficulty: string | null}} Wish */

export const layout = "table";

/** The player's unfinished solo games, the latest first. @param {string} variant */
async function underWay(variant) {
  const solos = [];
  for await (const game of myGames(`open=true&variant=${variant}`))
    if (game.deal.mode === "solo") solos.push(game);
  return solos;
}

/** The game that this link began before. One that asks for nothing prefers the player's own deal
 * to a friend's. @param {MyGame[]} games @param {Wish} wish */
function begun(games, { seed, ghost, level, difficulty }) {
  if (ghost && ghost !== "bot") return games.find(({ deal }) => deal.ghost === ghost);
  const fitting = games.filter((game) =>
    seed ? game.seed === seed : !difficulty || game.deal.difficulty === difficulty,
  );
  const alike = fitting.filter(({ deal }) => deal.ghost === ghost && deal.bot === level);
  const own = alike.find((game) => seed || !game.seed || game.deal.retry);
  return own ?? (ghost ? alike : fitting)[0];
}

/** @param {Wish} wish @param {AbortSignal} signal @returns {Promise<Game>} */
function deal({ variant, seed, ghost, level, difficulty }, signal) {
  const picked = difficulty ? { difficulty } : { winnable: setting("winnableOnly") };
  const cards = ghost && ghost !== "bot" ? {} : seed ? { seed } : picked;
  const rival = { ...(ghost && { ghost }), ...(level && { level }) };
  return patiently(
    () => request({ type: "start", mode: "solo", variant, ...cards, ...rival }),
    signal,
  );
}

/** A challenge whose rival is gone still has its seed.
 * @param {MyGame[]} games @param {Wish} wish @param {AbortSignal} signal @returns {Promise<Game>} */
async function grant(games, wish, signal) {
  try {
    return (await resumeIfMine(begun(games, wish)?.game, signal)) ?? (await deal(wish, signal));
  } catch (error) {
    const gone = error instanceof Refused && ["no_game", "seed_secret"].includes(error.reason);
    if (gone && wish.ghost && wish.seed) return grant(games, { ...wish, ghost: null }, signal);
    throw error;
  }
}

/** @param {string} variant @param {Visit} visit @returns {Promise<Game>} */
async function gameAskedFor(variant, { site, query, signal }) {
  const [named, seed, ghost, difficulty] = ["game", "seed", "ghost", "difficulty"].map(
    (name) => query.get(name) || null,
  );
  if (named && !seed && !ghost) {
    if (!site.me) throw Refused.because("forbidden", "not_your_game");
    return resume(named, signal);
  }
  const known = site.me;
  await ensurePlayer(site);
  const mine = await resumeIfMine(named, signal);
  if (mine) return mine;
  const games = known && !query.has("new") ? await patiently(() => underWay(variant), signal) : [];
  const level = ghost === "bot" ? botLevel(query.get("level")) : null;
  return grant(games, { variant, seed, ghost, level, difficulty }, signal);
}

/** The table takes a deal's number from its address, and a link to the game may lack it.
 * @param {Game} game */
async function addressOf(game) {
  const { variant, deal } = game;
  const address = new URL(gamePath(game), document.baseURI);
  const mayBeNumbered = VARIANTS[variant].numbered && deal.mode === "solo" && !deal.difficulty;
  if (!mayBeNumbered || address.searchParams.has("seed")) return address;
  const replay = await unlessRefused(api("GET", `games/${game.game}/replay`));
  if (numberOf(variant, replay?.seed)) address.searchParams.set("seed", replay.seed);
  return address;
}

/** @param {string} variant @param {Refused} error @param {Visit} visit */
async function outOfReach(variant, error, { site }) {
  const { startScreen } = await import("../screen/start-screen.js");
  const here = location.href.slice(document.baseURI.length);
  return startScreen(
    variant,
    "",
    h("h2", {}, errorText(error)),
    linkButton(t("game.deal"), `play/${variant}?new=1`, "gold"),
    p(
      "start-links",
      link(t("start.today"), dailyPath(variant)),
      !site.me && link(t("start.signin"), `signin?next=${encodeURIComponent(here)}`),
    ),
  );
}

/** @param {HTMLElement} main @param {Visit} visit */
export async function show(main, visit) {
  const { site, params, query, signal } = visit;
  const variant = checkVariant(site, params[0]);
  await loadFamily(variant);
  if (signal.aborted) return;
  showAwaiting(main);
  try {
    const game = await gameAskedFor(variant, visit);
    const address = await addressOf(game);
    if (signal.aborted) return;
    const contest = contestPath(game.deal);
    if (contest) return location.replace(new URL(contest, document.baseURI));
    history.replaceState(history.state, "", address);
    const alone = query.get("ghost") && !game.deal.ghost;
    await sit(main, game, visit, alone ? t("ghost.gone") : undefined);
  } catch (error) {
    if (!isOutOfReach(error)) throw error;
    const screen = await outOfReach(variant, error, visit);
    if (!signal.aborted) fill(main, screen);
  }
}
