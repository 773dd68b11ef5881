// A tournament for a room's wall: how to enter, the round's scores, the standings, the podium.

import { div, h, p } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { leaders } from "./leaders.js";
import { earlyClose } from "./organiser.js";
import { redrawn, together } from "./redrawn.js";
import { hasEnded, isLive } from "./schedule.js";
import { finale, timer, titling } from "./status.js";

/** @import {Link, Tournament} from "#messages" */
/** @import {Watch} from "./watch.js" */

/** @param {Watch} watch @param {Link} link */
export function projector(watch, link) {
  const [title, clock] = [titling(watch), timer(watch, { always: true })];
  const [winners, close] = [finale(watch, () => null), earlyClose(watch)];
  const board = redrawn(
    div("standings-box"),
    () => boardOf(watch.tournament),
    ({ label, rows, total }) => [
      h("h2", {}, label),
      rows.length ? leaders(label, rows, null) : h("p", {}, t("tournament.nobody")),
      total > rows.length && p("standings-foot", t("race.more", { count: total - rows.length })),
    ],
  );
  const wayIn = div(
    "way-in",
    h("img", { class: "qr", src: link.qr, alt: t("invite.qr") }),
    p("race-code", h("b", {}, watch.code)),
    h("code", {}, link.url.replace(/^\w+:\/\/|\/\w+$/g, "")),
  );
  const side = div("wall-side", wayIn, close.element);
  const element = div(
    "arena watching projector baize",
    div("spread", title.element, clock.element),
    div("wall", winners.element, div("stack", board.element), side),
  );
  // Whoever opens one that has been run again came for its results, and is not moved on.
  const earlierAgain = watch.tournament.again;
  const updateParts = together(title, clock, winners, board, close);
  const update = () => {
    const { status, again } = watch.tournament;
    if (again && again !== earlierAgain) return location.replace(`tournaments/${again}?watch`);
    element.dataset.status = status;
    side.hidden = hasEnded(watch.tournament);
    updateParts();
  };
  return { element, update };
}

/** @param {Tournament} tournament */
function boardOf(tournament) {
  const { rounds, standings, status, entrants } = tournament;
  const open = rounds.find(({ state }) => state === "open");
  if (isLive(tournament) && open?.results.length) {
    const label = t("tournament.roundOf", { round: open.round, rounds: rounds.length });
    return {
      label: `${label} · ${t(`variant.${open.variant}`)}`,
      rows: open.results,
      total: open.players,
    };
  }
  const labels = { upcoming: t("organise.entrants"), cancelled: t("tournament.cancelled") };
  const rows = standings.map(({ rank, player, points }) => ({ rank, player, score: points }));
  return {
    label: labels[/** @type {"upcoming"} */ (status)] ?? t("race.standings"),
    rows,
    total: entrants,
  };
}
