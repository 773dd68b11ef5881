// A player's table, with the opponent's score beside their own.

import { h, p } from "../lib/dom.js";
import { setTitle, t } from "../lib/i18n.js";
import { isolated, playerName } from "../lib/names.js";
import { lane } from "../screen/ghost.js";
import { redrawn } from "../tournament/redrawn.js";
import { roundTable } from "../tournament/round-table.js";
import { resultOf, sidesOf } from "./sides.js";
import { tally, titleOf } from "./words.js";

/** @import {Game} from "#messages" */
/** @import {Dealer} from "../tournament/dealer.js" */
/** @import {Watch} from "../tournament/watch.js" */

/** @param {Watch} watch @param {Dealer} dealer @param {Game} game */
export function playing(watch, dealer, game) {
  const { site, signal, now } = watch;
  const round = game.deal.round ?? 1;
  const sides = () => sidesOf(watch.tournament, site.me);
  const title = t("tournament.roundOf", { round, rounds: watch.tournament.rounds.length });
  setTitle(title, titleOf(sides()));

  const name = redrawn(
    h("span"),
    () => sides().rival,
    (rival) => (rival ? playerName(rival) : t("duel.opponent")),
  );
  const [mine, theirs] = [lane(t("ghost.you"), "mine"), lane(name.element, "theirs")];
  const note = p("");
  let ownScore = 0;
  /** @type {number | null} */
  let rivalScore = null;

  /** A round is judged on each game's best score, which an undo does not lower.
   * @param {number} score @param {Game} latest */
  function onScore(score, { best }) {
    ownScore = Math.max(score, best?.score ?? 0);
    const most = Math.max(1, ownScore, rivalScore ?? 0);
    mine.set(ownScore, most);
    theirs.set(rivalScore, most);
  }

  function update() {
    const { duel, seats, rival, points } = sides();
    name.update();
    if (duel.next_round === round) rivalScore = duel.rival_score;
    else rivalScore = (rival && resultOf(watch.tournament, round, rival)?.score) ?? rivalScore;
    const before = round > 1 && seats[1] && tally(points);
    if (duel.next_round === round) note.textContent = [before, pace()].filter(Boolean).join(" · ");
    if (watch.tournament.you?.games[round - 1]?.finished) table.finish();
  }

  function pace() {
    const { duel, seats } = sides();
    if (!watch.tournament.you?.games[round - 1]) return ""; // that message is from before the deal
    if (rivalScore !== null) return t(duel.live ? "duel.live" : "duel.recorded");
    if (seats[1]?.done) return t("duel.unplayedBy", { name: isolated(seats[1].player) });
    return t(seats[1]?.player.bot ? "ghost.coming" : "duel.first");
  }

  const lanes = h(
    "section",
    { class: "ghost standings-box", "aria-label": t("ghost.title") },
    mine.element,
    theirs.element,
    note,
  );
  const table = roundTable(game, {
    site,
    signal,
    now,
    beside: lanes,
    menu: { title, leaveLabel: t("duel.show") },
    hasClosed: () => watch.tournament.rounds[round - 1].state === "closed",
    onScore,
    onLeave: () => dealer.leaveTable(),
  });
  return { ...table, update };
}
