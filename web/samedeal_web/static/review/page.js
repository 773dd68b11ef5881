/** The review of one of the player's games, shown as its analysis comes. */

import { numberName } from "../games/numbers.js";
import { Refused, unlessRefused } from "../lib/api.js";
import { div, fill, h, useStyles } from "../lib/dom.js";
import { ignoreEcho } from "../lib/echo.js";
import { plainButton } from "../lib/elements.js";
import { errorText, setTitle, t, useTexts } from "../lib/i18n.js";
import { renewable } from "../lib/lifetime.js";
import { standingLine } from "../screen/frames.js";
import { dealName, figure, heading } from "../screen/heading.js";
import { icon } from "../screen/icons.js";
import { gamePath, retry } from "../screen/links.js";
import { Table } from "../table/table.js";
import { analyse } from "./analysis.js";
import { ownLine } from "./own-line.js";
import { parLine } from "./par-line.js";

/** @import {Game, ParLine, Replay} from "#messages" */
/** @import {Family} from "../games/types.js" */
/** @typedef {(position: {table: unknown, score: number}, label: string, good?: string,
 *   bad?: string) => void} Show Draws a position, and points at up to two moves. */

/** @param {Family} family @param {AbortSignal} signal */
function reviewTable({ rules, layout }, signal) {
  const table = new Table(layout);
  const score = figure("score");
  table.element.role = "img";
  signal.addEventListener("abort", () => table.destroy());
  /** @type {Show} */
  const show = (position, label, good, bad) => {
    table.show(position.table);
    score.set(position.score);
    table.element.ariaLabel = label;
    for (const name of ["hinted", "hinted-target", "faulted", "faulted-target"]) table.mark(name);
    if (bad) table.point(rules.route(bad), "faulted");
    if (good) table.point(rules.route(good));
  };
  return { element: table.element, score: score.element, show };
}

/**
 * Throws Refused if this game may have no review now, as in a race that is still on.
 * @param {HTMLElement} main @param {Replay} replay @param {Game} game @param {Family} family
 * @param {import("../lib/visit.js").Visit} visit
 */
export async function showReview(main, replay, game, family, visit) {
  await Promise.all([useTexts("review"), useStyles("review")]);
  if (visit.signal.aborted) return;
  const renew = renewable(visit.signal);
  const signal = renew();
  const frames = standingLine(replay.frames);
  const table = reviewTable(family, signal);
  const own = ownLine(frames, family, table.show, signal);

  function tryAgain() {
    const { at } = own.controls;
    keepPlace();
    const isDeadEnd = game.status === "stuck" && at > 0 && at === frames.length - 1;
    return retry(game, at - Number(isDeadEnd || family.rules.won(frames[at].table)));
  }
  /** For Back, and for a reload. */
  const keepPlace = () => history.replaceState({ at: own.controls.at }, "");
  const ways = div("row", plainButton(t("review.retry"), tryAgain, "gold small"));
  const panel = h(
    "section",
    { class: "review", "aria-label": t("review.title") },
    own.elements,
    ways,
  );
  for (const gesture of ["click", "keyup"])
    panel.addEventListener(gesture, () => signal.aborted || keepPlace());

  /** @param {ParLine} par */
  function offerPar(par) {
    const ownScore = frames[frames.length - 1].score;
    const line = parLine(par, family, ownScore, table.show, leave, signal);
    const button = plainButton(t("review.par"), enter, "small");
    function enter() {
      own.controls.stop();
      fill(panel, line.element).querySelector("h2")?.focus();
      ignoreEcho(panel);
      line.controls.redraw();
    }
    function leave() {
      line.controls.stop();
      ignoreEcho(fill(panel, own.elements, ways));
      own.controls.redraw();
      button.focus();
    }
    ways.append(button);
  }

  async function follow() {
    // If the game has moved on since its frames were read, this seq is refused.
    const seq = Math.min(game.seq, replay.total - 1);
    for await (const news of analyse(game.game, seq, signal)) {
      if (news instanceof Refused) {
        own.tell(t("review.waiting"));
        continue;
      }
      own.update(news);
      const hasLooked = own.controls.at > 0 || history.state?.at !== undefined;
      if (news.summary && !hasLooked) own.controls.go(own.moments(news)[0]?.at ?? news.total);
      if (news.par) offerPar(news.par);
    }
  }

  setTitle(t(`variant.${game.variant}`), t("review.title"));
  const name = dealName(game.deal, numberName(game.variant, replay.seed));
  const head = heading(game.variant, `${t("review.title")} · ${name}`, table.score);
  const back = t("review.return");
  head.append(
    h("a", { class: "tool", href: gamePath(game), "aria-label": back, title: back }, icon("close")),
  );
  const stage = div("stage", table.element);
  fill(main, div(`game felt replay reviewing ${family.about.family}`, head, stage, panel));
  main.removeAttribute("aria-busy");
  own.controls.go(history.state?.at ?? 0);
  await unlessRefused(follow(), (error) => {
    if (error.code !== "forbidden")
      return own.tell(errorText(error), plainButton(t("review.again"), visit.again, "small"));
    renew();
    throw error;
  });
}
