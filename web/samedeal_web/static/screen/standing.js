/** A daily's result among everyone's: the rank and its reason, the text to share, and what is next. */

import { offered, VARIANTS } from "../games/index.js";
import { api, rename } from "../lib/api.js";
import { followDay } from "../lib/days.js";
import { h, p, toast } from "../lib/dom.js";
import { field, link } from "../lib/elements.js";
import { formatDate, formatPercent, t, useTexts } from "../lib/i18n.js";
import { shownName } from "../lib/names.js";
import { rankReason } from "../lib/rank-reason.js";
import { share } from "../lib/share.js";
import { histogram } from "./histogram.js";
import { groupLink, orToast } from "./links.js";
import { movesAndPar, parScore } from "./par.js";

/** @import {Board, Daily, Game, Me, Scores, Site, Today} from "#messages" */
/** @typedef {Awaited<ReturnType<typeof dailyStanding>>} Standing */

const SQUARES = 10;
const ROWS_AROUND = 3;

/** @param {Site} site @param {Me} me */
function nameForm(site, me) {
  const name = h("input", {
    type: "text",
    required: true,
    autocomplete: "nickname",
    placeholder: shownName(me),
  });
  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (await orToast(rename(site, name.value))) toast(t("result.named", { name: me.name }));
  }
  const save = h("button", { type: "submit" }, t("save"));
  return h("form", { class: "result-name", onsubmit }, field(t("result.name"), name), save);
}

/** It names no card and no move. @param {Site} site @param {Game} game @param {Scores} scores */
function shareText(site, game, { mine, total }) {
  const { variant, score, status, ranked, deal } = game;
  const { topScore, parInMoves } = VARIANTS[variant];
  const par = parScore(game);
  const filled = Math.min(SQUARES, Math.round((SQUARES * score) / (par || topScore)));
  const facts = [
    `${score} ${t("result.points", { count: score })}`,
    par !== null && t("result.par", { par }),
    parInMoves && status === "won" && movesAndPar(game),
    (!ranked || ranked.frozen) && t(ranked ? "share.helped" : "share.unranked"),
    ranked && mine && t("result.rank", { rank: mine.rank, total }),
  ];
  return [
    `${site.name} · ${t(`variant.${variant}`)} · ${formatDate(deal.date ?? "")}`,
    "🟩".repeat(filled) + "⬜".repeat(SQUARES - filled) + (status === "won" ? " 🏆" : ""),
    facts.filter(Boolean).join(" · "),
  ].join("\n");
}

/** @param {Site} site @param {Game} game @param {Daily} daily @param {Scores} scores
 * @param {Board} board the rows around the player's */
function placing(site, { ranked, score, steps }, daily, { mine, total, hidden }, board) {
  if (daily.void) return [p("muted", t("result.void"))];
  const row = board.entries.find(({ player }) => player.id === site.me?.id);
  const reason = row && total > 1 && rankReason(row, board.entries, board.leader);
  const ahead = (total > 1 && mine && mine.percentile / 100) || null;
  const wentOn = ranked?.frozen && (ranked.score !== score || ranked.steps !== steps);
  return [
    !ranked && p("muted", row ? t("result.firstGame", { count: row.score }) : t("result.unranked")),
    hidden && p("muted", t("result.hidden")),
    mine &&
      p(
        "result-rank",
        h("b", {}, t("result.rank", { rank: mine.rank, total })),
        ahead && h("span", {}, ` · ${t("result.percentile", { share: formatPercent(ahead) })}`),
      ),
    reason && p("muted", reason),
    wentOn && !hidden && p("muted", t("result.frozen", { score: ranked.score })),
  ];
}

/** The variant of the next of today's deals that the player has not won.
 * @param {Site} site @param {Game} game @param {Today} today */
function nextDaily(site, { variant, deal }, { date, dailies }) {
  const all = offered(site);
  const from = all.indexOf(variant);
  const inTurn = [...all.slice(from), ...all.slice(0, from)].slice(deal.date === date ? 1 : 0);
  return inTurn.find((each) => !dailies.find((daily) => daily.variant === each)?.mine?.solved);
}

/** @param {Site} site @param {Game} game one of a daily's deal */
async function dailyStanding(site, game) {
  const { variant, deal } = game;
  const route = `daily/${variant}/${deal.date}`;
  /** @type {[Daily, Scores, Board, Today, HTMLElement | null, void]} */
  const [daily, scores, board, today, group] = await Promise.all([
    api("GET", route),
    api("GET", `${route}/scores`),
    api("GET", `${route}/leaderboard?around=me&limit=${ROWS_AROUND}`),
    api("GET", "today"),
    groupLink(site, variant),
    useTexts("board"),
  ]);
  const closed = daily.state === "closed";
  const shared = daily.void ? { ...game, ranked: null } : game;
  const parts = [
    !closed && !daily.void && !daily.mine?.won && p("muted", t("result.streakOpen")),
    histogram(scores, scores.mine && (daily.mine?.score ?? null)),
    scores.mine && site.me && !site.me.named && nameForm(site, site.me),
    p(
      "row result-links",
      link(t("result.board"), `boards?variant=${variant}&date=${deal.date}`),
      link(t("result.check"), `check/${variant}?date=${deal.date}`),
    ),
  ];
  return {
    placing: placing(site, game, daily, scores, board),
    parts,
    group,
    closed,
    today,
    next: nextDaily(site, game, today),
    share: () =>
      share(shareText(site, shared, scores), `${site.url}daily/${variant}?date=${deal.date}`),
  };
}

/** Gives the standing now, and again whenever the day moves on.
 * @param {Site} site @param {Game} game @param {AbortSignal} signal
 * @param {(standing: Standing) => void} listener */
export async function followStanding(site, game, signal, listener) {
  const tell = async () => {
    const standing = await orToast(dailyStanding(site, game));
    if (standing) listener(standing);
    return standing;
  };
  followDay(signal, tell, { today: (await tell())?.today });
}
