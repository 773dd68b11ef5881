// An entrant's table, with the round's leaders beside it.

import { div, fill } from "../lib/dom.js";
import { setTitle, t } from "../lib/i18n.js";
import { leaders } from "./leaders.js";
import { roundTable } from "./round-table.js";

/** @import {Game} from "#messages" */
/** @import {Dealer} from "./dealer.js" */
/** @import {Watch} from "./watch.js" */

/** @param {Watch} watch @param {Dealer} dealer @param {Game} game */
export function playing(watch, dealer, game) {
  const { site, signal, now } = watch;
  const number = game.deal.round ?? 1;
  const round = () => watch.tournament.rounds[number - 1];
  const title = t("tournament.roundOf", { round: number, rounds: watch.tournament.rounds.length });
  setTitle(title, watch.tournament.name);

  /** A push may list neither this round's results nor the player's own. */
  function rows() {
    const { results } = round();
    const { standing } = watch.tournament.you ?? {};
    const own = standing?.rounds[number - 1];
    const isListed = results.some(({ player }) => player.id === site.me?.id);
    return standing && own && !isListed
      ? [...results, { ...own, player: standing.player }]
      : results;
  }

  const beside = div("standings-box");
  const listed = () => leaders(title, rows(), site.me);
  const table = roundTable(game, {
    site,
    signal,
    now,
    beside,
    menu: { title, leaveLabel: t("race.standings"), more: listed },
    hasClosed: () => round().state === "closed",
    onLeave: () => dealer.leaveTable(),
  });
  return { ...table, update: () => void fill(beside, listed()) };
}
