/** Any public game, move by move; and, with `?review`, the way into the review of one's own. */

import { loadFamily } from "../games/load.js";
import { numberName } from "../games/numbers.js";
import { Refused } from "../lib/api.js";
import { div, fill, h, p, toast, useStyles } from "../lib/dom.js";
import { linkButton, plainButton } from "../lib/elements.js";
import { errorText, formatClock, t, useTexts } from "../lib/i18n.js";
import { playerName } from "../lib/names.js";
import { showAwaiting } from "../screen/awaiting.js";
import { agreesToHelp } from "../screen/consent.js";
import { freezeOf, loadReplay, moveCounts } from "../screen/frames.js";
import { dealName, figure, heading } from "../screen/heading.js";
import { contestPath, gamePath, playPath, reviewPath, shareChallenge } from "../screen/links.js";
import { resume } from "../screen/opening.js";
import { scrubber } from "../screen/scrubber.js";
import { actionName } from "../screen/words.js";
import { Table } from "../table/table.js";

/** @import {Game, Replay, Site} from "#messages" */
/** @import {Visit} from "../lib/visit.js" */
/** @import {Family} from "../games/types.js" */

export const layout = "table";

/** Where the ranked result froze, and what it is.
 * @param {Replay} replay @param {number[]} counts */
function freezeIn(replay, counts) {
  const { frames } = replay;
  const freeze = freezeOf(replay);
  const counted = frames.findLastIndex((frame) => !frame.frozen);
  if (!freeze || counted === frames.length - 1) return null;
  const { score, steps, ms } = freeze.best;
  const facts = [
    `${score} ${t("result.points", { count: score })}`,
    t("moves", { count: steps }),
    formatClock(ms),
  ];
  const values = { number: counts[counted], result: facts.join(" · ") };
  const text = t(freeze.byHelp ? "review.frozen.help" : "review.frozen.late", values);
  const mark = h("i", { class: "frozen-mark", style: { "--at": counted / (frames.length - 1) } });
  return { mark, element: p("frozen", text) };
}

/** @param {Site} site @param {Replay} replay @param {Game | null} mine */
function ways(site, { game, variant, seed, deal }, mine) {
  const { tournament, round, duel } = deal;
  return [
    mine && linkButton(t("result.review"), reviewPath(game), "small"),
    mine && !contestPath(deal) && linkButton(t("review.return"), gamePath(mine), "small"),
    duel && linkButton(t("review.duel"), `tournaments/${tournament}`, "small"),
    tournament &&
      !duel &&
      linkButton(t("review.round"), `tournaments/${tournament}/${round}`, "small"),
    seed &&
      (mine
        ? plainButton(t("result.challenge"), () => shareChallenge(site, mine, seed), "small")
        : linkButton(t("review.beat"), playPath(variant, { seed, ghost: game }), "small")),
  ];
}

/** @param {HTMLElement} main @param {Replay} replay @param {Game | null} mine
 * @param {Family} family @param {Visit} visit */
function showReplay(main, replay, mine, { about, rules, layout: lay }, { site, signal }) {
  const { frames } = replay;
  const counts = moveCounts(frames, rules);
  const freeze = freezeIn(replay, counts);
  const table = new Table(lay);
  table.element.role = "img";
  signal.addEventListener("abort", () => table.destroy());
  const [score, clock] = ["score", "time"].map(figure);

  /** @param {number} at */
  function draw(at) {
    const { action, ...frame } = frames[at];
    table.show(frame.table);
    score.set(frame.score);
    clock.set(formatClock(frame.ms));
    table.element.ariaLabel = action
      ? `${counts[at]}/${counts.at(-1)} · ${actionName(rules, action)}`
      : t("review.deal");
    return table.element.ariaLabel;
  }

  const controls = scrubber(frames.length, freeze?.mark ?? null, draw, signal);
  const name = dealName(replay.deal, numberName(replay.variant, replay.seed));
  const who = h("span", {}, playerName(replay.player), ` · ${name}`);
  const panel = h(
    "section",
    { class: "review stack", "aria-label": t("title.replay") },
    controls.element,
    freeze?.element,
    div("row", ways(site, replay, mine)),
  );
  const head = heading(replay.variant, who, score.element, clock.element);
  fill(main, div(`game felt replay ${about.family}`, head, div("stage", table.element), panel));
  controls.go(0);
}

/** @param {HTMLElement} main @param {Visit} visit */
export async function show(main, visit) {
  const { site, params, query, signal } = visit;
  await Promise.all([useTexts("game"), useStyles("game", "replay")]);
  showAwaiting(main);
  const replay = await loadReplay(decodeURIComponent(params[0] ?? ""));
  const family = await loadFamily(replay.variant);
  const mine = replay.player.id === site.me?.id ? await resume(replay.game, signal) : null;
  if (mine && query.has("review") && (await agreesToHelp(mine))) {
    const { showReview } = await import("../review/page.js");
    try {
      return await showReview(main, replay, mine, family, visit);
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      toast(errorText(error));
    }
  }
  if (signal.aborted) return;
  // So that a reload does not ask again.
  const address = new URL(location.href);
  address.searchParams.delete("review");
  history.replaceState(null, "", address);
  showReplay(main, replay, mine, family, visit);
}
