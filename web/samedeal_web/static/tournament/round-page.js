// One round: its results, and once it has closed, its seed and everyone's replays.

import { div, fill, h, keepingFocus, p } from "../lib/dom.js";
import { formatNumber, t } from "../lib/i18n.js";
import { tieClock } from "../lib/rank-reason.js";
import { ranking, replayLink } from "../lib/ranking.js";
import { button, panel } from "../site/controls.js";
import { commitmentLine, dealPanel } from "../site/deal-panel.js";
import { heading } from "../site/frame.js";
import { icon } from "../site/icons.js";
import { paging } from "./paging.js";
import { redrawn, together } from "./redrawn.js";
import { factsOf } from "./rounds.js";
import { gameOf, mustStay } from "./schedule.js";

/** @import {RoundResult, RoundResults} from "#messages" */
/** @import {Column} from "../lib/ranking.js" */
/** @import {Dealer} from "./dealer.js" */
/** @import {Watch} from "./watch.js" */

/** @param {Watch} watch @param {Dealer} dealer @param {number} number */
export function roundPage(watch, dealer, number) {
  const round = () => watch.tournament.rounds[number - 1];
  const title = `${t("race.round", { round: number })} · ${t(`variant.${round().variant}`)}`;
  const back = redrawn(
    h("a", { class: "way-up name", href: `tournaments/${watch.code}` }),
    () => watch.tournament.name,
    (name) => [icon("back"), h("bdi", {}, name)],
  );
  const state = redrawn(
    div("spread"),
    () => factsOf(watch.tournament, round()),
    ({ time, result, action }) => [
      div("listed", p("muted", time), result && h("b", {}, result)),
      action &&
        button(t(`tournament.${action}Round`, { round: number }), () => dealer.deal(number), {
          class: "primary",
          "data-key": "play",
        }),
    ],
  );
  const deal = redrawn(
    div("stack"),
    () => ({
      commitment: round().commitment,
      seed: round().seed,
      stays: mustStay(watch.tournament),
    }),
    ({ commitment, seed, stays }) =>
      seed && !stays
        ? dealPanel(round(), gameOf(watch.tournament, round())?.game)
        : panel(
            t("race.deal"),
            commitment && commitmentLine(round()),
            p("fine", t(commitment ? secrecy(stays) : "tournament.undealt")),
          ),
  );
  const board = div("board");
  const pager = paging(watch, number, ({ rounds }) =>
    keepingFocus(() => fill(board, results(rounds[number - 1], watch)), board),
  );
  const element = div(
    "page",
    div("intro", back.element, heading(title), state.element),
    div(
      "columns",
      panel(t("race.results"), p("remarks", t("race.order")), board, pager.element),
      deal.element,
    ),
  );
  return { element, update: together(back, state, deal, pager) };
}

/** @param {boolean} stays */
const secrecy = (stays) => (stays ? "tournament.replays.later" : "tournament.secret");

/** @param {RoundResults} round @param {Watch} watch */
function results({ results: rows, state }, { site, tournament }) {
  if (!rows.length) return p("empty", t("tournament.noResults"));
  /** @type {Column<RoundResult>[]} */
  const columns = [
    { title: t("board.score"), kind: "score", cell: ({ score }) => formatNumber(score) },
    { title: t("board.time"), kind: "minor", cell: (row) => tieClock(row, rows) },
    {
      title: t("tournament.worth"),
      kind: "minor",
      cell: ({ points, removed }) =>
        removed ? t("race.state.removed") : t("site.points", { count: points }),
    },
  ];
  if (state === "closed" && !mustStay(tournament))
    columns.push({ title: t("board.replay"), kind: "links", cell: replayLink });
  return ranking({ caption: t("race.results"), rows, me: site.me, columns });
}
