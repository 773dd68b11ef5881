/** A day's deal. No card shows and no clock runs until Start. */

import { checkVariant, offered, VARIANTS } from "../games/index.js";
import { loadFamily } from "../games/load.js";
import { api, ensurePlayer, Refused } from "../lib/api.js";
import { followDay } from "../lib/days.js";
import { fill, h, p } from "../lib/dom.js";
import { link, linkButton } from "../lib/elements.js";
import { errorText, formatDate, t, useTexts } from "../lib/i18n.js";
import { request } from "../lib/socket.js";
import { showAwaiting } from "../screen/awaiting.js";
import { dealName } from "../screen/heading.js";
import { isOver } from "../screen/kept.js";
import { dailyPath, gamePath, groupLink, orToast } from "../screen/links.js";
import { patiently, resumeIfMine } from "../screen/opening.js";
import { sit } from "../screen/sitting.js";
import { startScreen } from "../screen/start-screen.js";

/** @import {Daily, Game, Site, Today} from "#messages" */
/** @import {Visit} from "../lib/visit.js" */

export const layout = "table";

/** @param {string} variant @param {string} date @param {AbortSignal} signal
 * @returns {Promise<Daily>} */
const dailyOf = (variant, date, signal) =>
  patiently(() => api("GET", `daily/${variant}/${encodeURIComponent(date)}`), signal);

/** For a stranger on a site that makes no guests. @param {Refused} error */
async function invitationNeeded(error) {
  const [{ waysIn }] = await Promise.all([import("../site/problem.js"), useTexts("site")]);
  const links = p("row", waysIn(error.reason));
  links.querySelector("a")?.setAttribute("class", "button gold");
  return h("div", { class: "stack", role: "alert" }, h("b", {}, errorText(error)), links);
}

/** @param {Site} site @param {() => Promise<unknown>} start */
function startButton(site, start) {
  const button = h(
    "button",
    { type: "button", class: "gold", "data-action": "start" },
    t("start.start"),
  );
  async function enter() {
    try {
      await ensurePlayer(site);
    } catch (error) {
      if (!(error instanceof Refused && /invite|signup/.test(error.reason))) throw error;
      const ways = await invitationNeeded(error);
      button.replaceWith(ways);
      return ways.querySelector("a")?.focus();
    }
    await start();
  }
  button.addEventListener("click", async () => {
    button.disabled = true;
    await orToast(enter());
    button.disabled = false;
  });
  return button;
}

/** @param {Site} site @param {Daily} daily @param {HTMLElement} button
 * @param {(HTMLElement | null)[]} ways other places where the player was */
function offer(site, { variant, date, state, difficulty, void: isVoid }, button, ways) {
  const { family } = VARIANTS[variant];
  const others = offered(site).filter((other) => other !== variant);
  const dated = state === "open" ? null : date;
  return startScreen(
    variant,
    dealName({ mode: "daily", date, difficulty }),
    h("h2", {}, state === "open" ? t("start.today") : formatDate(date)),
    h("p", {}, t(`rule.${family}`)),
    state === "last_hour" ? linkButton(t("start.today"), dailyPath(variant), "gold") : button,
    p("start-terms", t(`start.${isVoid && state === "open" ? "void" : state}`)),
    ways.some(Boolean) && p("start-links", ways),
    p(
      "start-links",
      link(t("game.learn"), `learn/${family}?variant=${variant}`),
      others.map((other) => link(t(`variant.${other}`), dailyPath(other, dated))),
    ),
  );
}

/** The unfinished game of an earlier day that this tab was playing before it was reloaded.
 * @param {Site} site @param {Daily} daily @param {AbortSignal} signal */
async function leftOver(site, { date }, signal) {
  const { game, date: played } = history.state ?? {};
  const found = site.me && played !== date ? await resumeIfMine(game, signal) : null;
  return found && found.deal.date !== date && !isOver(found) ? found : null;
}

/** A restart may have expired while the ranked game, which never does, is still there.
 * @param {Daily} daily @param {AbortSignal} signal */
async function lastGame({ mine }, signal) {
  if (!mine) return null;
  const latest = await resumeIfMine(mine.latest, signal);
  return latest ?? (mine.latest === mine.game ? null : resumeIfMine(mine.game, signal));
}

/** @param {HTMLElement} main @param {Visit} visit */
export async function show(main, visit) {
  const { site, params, query, signal, again } = visit;
  const variant = checkVariant(site, params[0]);
  /** @type {[Today, Daily, unknown]} */
  const [today, daily] = await Promise.all([
    patiently(() => api("GET", "today"), signal),
    dailyOf(variant, query.get("date") ?? "today", signal),
    loadFamily(variant),
  ]);
  if (signal.aborted) return;
  showAwaiting(main);
  const waiting = new AbortController();
  signal.addEventListener("abort", () => waiting.abort());
  /** @param {Game} game */
  const play = (game) => {
    if (signal.aborted) return;
    waiting.abort();
    history.replaceState({ ...history.state, game: game.game, date: game.deal.date }, "");
    return sit(main, game, visit);
  };

  // A reload just after midnight goes on with yesterday's game, for as long as its day is open.
  const earlier = await leftOver(site, daily, signal);
  const day = earlier?.deal.date;
  if (day && (await dailyOf(variant, day, signal)).state === "last_hour") return play(earlier);
  const game = await lastGame(daily, signal);
  if (game) return play(game);

  // Without a date, the server starts the day that it is by then.
  const date = query.has("date") ? daily.date : undefined;
  const start = async () =>
    play(await patiently(() => request({ type: "start", mode: "daily", variant, date }), signal));
  const unfinished = day
    ? link(t("start.unfinished", { date: formatDate(day) }), gamePath(earlier))
    : null;
  const ways = [unfinished, await groupLink(site, variant)];
  const screen = await offer(site, daily, startButton(site, start), ways);
  if (signal.aborted) return;
  fill(main, screen);
  followDay(waiting.signal, again, { today });
}
