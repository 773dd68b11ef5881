// What a tournament is, and what it is doing now: the parts that its page and a projector share.

import { div, h, p } from "../lib/dom.js";
import { chip } from "../lib/elements.js";
import { t } from "../lib/i18n.js";
import { heading } from "../site/frame.js";
import { outcome, podiumSteps } from "../site/podium.js";
import { countdown } from "../site/ticking.js";
import { redrawn } from "./redrawn.js";
import { hasEnded, isLive, nextChangeMs, nextRound, openRounds } from "./schedule.js";
import { lasting, remaining } from "./words.js";

/** @import {Player, Tournament} from "#messages" */
/** @import {Watch} from "./watch.js" */

/** Its name and its terms. @param {Watch} watch */
export function titling(watch) {
  const name = redrawn(div("tournament-name"), () => watch.tournament.name, heading);
  const terms = redrawn(
    p("chips"),
    () => termsOf(watch.tournament),
    (facts) => facts.map((fact) => fact && chip(fact)),
  );
  const update = () => {
    name.update();
    terms.update();
  };
  return { element: div("intro", name.element, terms.element), update };
}

/** @param {Tournament} tournament */
function termsOf({ rounds, seconds, best_of, entrants }) {
  const variants = new Set(rounds.map(({ variant }) => variant));
  return [
    t("tournament.terms", { count: rounds.length, time: lasting(seconds) }),
    variants.size === 1 && t(`variant.${rounds[0].variant}`),
    best_of < rounds.length && t("tournament.bestOf", { count: best_of }),
    t("site.players", { count: entrants }),
  ];
}

/** The time to its start, or in a live cup to the next opening or closing.
 * @param {Watch} watch @param {{always?: boolean}} [options] */
export function timer(watch, { always = false } = {}) {
  const label = () => {
    const { tournament } = watch;
    if (tournament.status === "upcoming") return t("tournament.startsIn");
    if (hasEnded(tournament) || !(always || isLive(tournament))) return "";
    const [[open], next] = [openRounds(tournament), nextRound(tournament)];
    return open?.closes_ms === nextChangeMs(tournament)
      ? t("tournament.closesIn", { round: open.round })
      : t("tournament.opensIn", { round: next?.round ?? 1 });
  };
  const msLeft = () =>
    hasEnded(watch.tournament) ? 0 : nextChangeMs(watch.tournament) - watch.now();
  return redrawn(
    p("time-left"),
    label,
    (text) => text && [h("span", {}, text), countdown(msLeft, remaining)],
  );
}

/** At least two entrants played. @param {Tournament} tournament */
export const wasContested = ({ standings }) =>
  standings.filter(({ rounds }) => rounds.some(Boolean)).length > 1;

/** Who won, once it is over. @param {Watch} watch @param {() => Player | null} reader */
export function finale(watch, reader) {
  const read = () => {
    const { status, standings } = watch.tournament;
    return status === "over" && standings.slice(0, wasContested(watch.tournament) ? 3 : 0);
  };
  return redrawn(
    div("finale"),
    read,
    (best) =>
      best && [
        h("h2", {}, outcome(best, reader()) ?? t("tournament.over")),
        best.length > 0 && podiumSteps(best),
      ],
  );
}
