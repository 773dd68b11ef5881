/** Tells a daily's table that its day has moved on. The game itself is never taken away. */

import { api } from "../lib/api.js";
import { followDay, stateOf } from "../lib/days.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { stopAsking } from "./consent.js";
import { isOver } from "./kept.js";
import { dailyPath, orToast } from "./links.js";

/** @import {Game, Today} from "#messages" */

const MINUTE_MS = 60_000;

/**
 * @param {Game} game one of a daily's deal @param {AbortSignal} signal
 * @param {(topic: string, text: string, link?: HTMLElement) => void} tell no text ends the notice
 * @returns {(game: Game) => void} to be called as the table's clock ticks
 */
export function followDayOf(game, signal, tell) {
  const { variant } = game;
  const date = game.deal.date ?? "";
  // The link may be to this very address, whose state would bring this game back.
  const onclick = () => history.replaceState(null, "");
  const link = h("a", { href: dailyPath(variant), onclick }, t("start.today"));
  /** @type {ReturnType<typeof stateOf> | undefined} */
  let state;
  let [isVoid, closesAt, told] = [false, 0, ""];
  // Someone who chose a past day from the calendar needs no word that it is past.
  let expectsRank = Boolean(game.ranked) && !isOver(game);

  /** @param {Game} now */
  function news(now) {
    if (state === "open") return isVoid ? t("result.void") : "";
    if (state === "closed") return expectsRank ? t(isOver(now) ? "day.new" : "day.closed") : "";
    if (!state) return "";
    if (isVoid || !now.ranked || now.ranked.frozen || isOver(now)) return t("day.new");
    const count = Math.max(1, Math.ceil((closesAt - Date.now()) / MINUTE_MS));
    return t("day.closing", { count });
  }

  /** @param {Game} now */
  function tick(now) {
    game = now;
    const text = news(now);
    if (text !== told) tell(`${state}`, text, state === "open" ? undefined : link);
    told = text;
  }

  /** @param {Today} today */
  async function learn(today) {
    const now = stateOf(date, today);
    closesAt = Date.now() + (today.closing_ms_left ?? 0);
    const daily =
      now === "last_hour"
        ? await orToast(api("GET", `daily/${variant}/${date}`))
        : today.dailies.find((each) => each.variant === variant);
    [state, isVoid] = [now, Boolean(daily?.void)];
    if (state === "closed") stopAsking(game.game);
    else expectsRank = true;
    if (!signal.aborted) tick(game);
  }

  orToast(api("GET", "today")).then((today) => {
    if (today) learn(today);
    followDay(signal, learn, { today });
  });
  return tick;
}
