// Both players' games of each round, side by side.

import { Refused } from "../lib/api.js";
import { div, h, p, span } from "../lib/dom.js";
import { link } from "../lib/elements.js";
import { formatClock, formatNumber, formatPercent, t } from "../lib/i18n.js";
import { pause } from "../lib/lifetime.js";
import { playerName } from "../lib/names.js";
import { replayLink } from "../lib/ranking.js";
import { loadSummary } from "../review/accuracy-line.js";
import { panel } from "../site/controls.js";
import { redrawn } from "../tournament/redrawn.js";
import { resultOf, sidesOf } from "./sides.js";

/** @import {Player, PlayedRound} from "#messages" */
/** @import {Watch} from "../tournament/watch.js" */
/** @typedef {{result?: PlayedRound & {player: Player, points: number},
 *   isMissed: boolean, isOwn: boolean, accuracy?: string}} Cell */

const RETRY_MS = 2000;

/** @param {Watch} watch */
export function rounds(watch) {
  const life = new AbortController();
  /** By game. @type {Map<string, string>} */
  const accuracies = new Map();

  function read() {
    const { tournament, site } = watch;
    const { seats, own, duel } = sidesOf(tournament, site.me);
    const isOver = tournament.status === "over";
    const rows = tournament.rounds.map(({ round }) => {
      const isKnown = isOver || (own && round < (duel.next_round ?? Number.POSITIVE_INFINITY));
      return seats.map((seat) => {
        const begun = seat === own ? tournament.you?.games[round - 1] : null;
        const result =
          resultOf(tournament, round, seat.player) ??
          (begun ? { ...begun, player: seat.player, points: 0 } : undefined);
        const accuracy = result && accuracies.get(result.game);
        return { result, accuracy, isOwn: seat === own, isMissed: Boolean(isKnown && seat.done) };
      });
    });
    const isShown = isOver || rows.flat().some(({ result }) => result);
    return isShown && { players: seats.map(({ player }) => player), rows, isOver };
  }

  const part = redrawn(div("stack"), read, (facts) => {
    if (!facts) return null;
    const { players, rows, isOver } = facts;
    const names = players.map((player) => h("th", { scope: "col" }, playerName(player, players)));
    const body = rows.map((cells, n) =>
      h(
        "tr",
        {},
        h("th", { scope: "row" }, formatNumber(n + 1)),
        cells.map((one) => cell(one, isOver)),
      ),
    );
    const head = h(
      "tr",
      {},
      h("th", { scope: "col" }, span("unseen", t("tournament.rounds"))),
      names,
    );
    return panel(
      t("tournament.rounds"),
      h("table", { class: "duel-rounds" }, h("thead", {}, head), h("tbody", {}, body)),
      p("fine", t("duel.scoring"), watch.tournament.status === "running" && ` ${t("duel.secret")}`),
    );
  });

  /** One game after another, since each costs the server a search. */
  async function analyse() {
    const games = watch.tournament.rounds.flatMap(({ results }) => results.map(({ game }) => game));
    for (const game of games) accuracies.set(game, "…");
    for (const game of games) {
      accuracies.set(game, await accuracyOf(game, life.signal));
      part.update();
    }
  }

  function update() {
    if (watch.tournament.status === "over" && watch.site.me && !accuracies.size) analyse();
    part.update();
  }
  return { element: part.element, update, destroy: () => life.abort() };
}

/** "" if there is none to be had. @param {string} game @param {AbortSignal} signal */
async function accuracyOf(game, signal) {
  while (!signal.aborted) {
    try {
      const summary = await loadSummary(game, signal);
      return summary?.choices ? formatPercent(summary.accuracy / 100) : "";
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      if (!error.passing || error.reason === "solver_failed") break;
      await pause(RETRY_MS, signal);
    }
  }
  return "";
}

/** @param {Cell} cell @param {boolean} isOver */
function cell({ result, accuracy, isOwn, isMissed }, isOver) {
  if (!result) return h("td", { class: "muted" }, isMissed ? t("duel.unplayed") : "–");
  const { score, ms, points, finished, game } = result;
  const mark = h("span", { class: "won-mark", role: "img", "aria-label": t("duel.roundWon") }, "✓");
  const review = isOwn && link(t("duel.review"), `replay/${game}?review=1`);
  if (review) review.dataset.key = `review ${game}`;
  return h(
    "td",
    { class: points === 1 && "taken" },
    p("score", h("b", {}, formatNumber(score)), points === 1 && mark),
    p("fine", finished ? formatClock(ms) : t("duel.underWay")),
    accuracy && p("fine", t("duel.accuracy", { accuracy })),
    isOver && div("row centred", replayLink(result), review),
  );
}
