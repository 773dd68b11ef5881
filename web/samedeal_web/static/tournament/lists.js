// Lists of tournaments: for the home page, the tournaments' own, and a group's.

import { api, unlessRefused } from "../lib/api.js";
import { div, fill, h, keepingFocus, p, span, useStyles } from "../lib/dom.js";
import { chip, linkButton } from "../lib/elements.js";
import { locale, t, useTexts } from "../lib/i18n.js";
import { pause } from "../lib/lifetime.js";
import { isolated } from "../lib/names.js";
import { button, panel } from "../site/controls.js";
import { icon } from "../site/icons.js";
import { gameOf, hasEnded, nextChangeMs, playable } from "./schedule.js";
import { situation } from "./words.js";

/** @import {ListedTournament, Tournaments} from "#messages" */

const SOONEST_MS = 1000;
const LATEST_MS = 300_000;
// A group's members are told of a new tournament by its page alone.
const GROUP_LATEST_MS = 8000;

const prepare = () => Promise.all([useTexts("tournaments"), useStyles("tournament-list")]);

/** What matters to the visitor now, and a call to the first round that they can play. Each is
 * hidden while there is none. @param {AbortSignal} signal */
export async function homeTournaments(signal) {
  const list = h("ul", { class: "list tournaments" });
  const element = panel(t("nav.tournaments"), list);
  const call = h("a", { class: "button gold round-call" });
  element.hidden = call.hidden = true;
  // The day's deals do not depend on this.
  await unlessRefused(
    follow("", signal, (all) => {
      fill(list, rowsOf(all, ""));
      element.hidden = !all.length;
      const first = all.find((one) => playable(one).length);
      call.hidden = !first;
      if (!first) return;
      call.href = `tournaments/${first.tournament}`;
      fill(call, span("name", h("bdi", {}, first.name)), h("small", {}, situation(first)));
    }),
  );
  return { element, call };
}

/** @param {AbortSignal} signal */
export async function ownTournaments(signal) {
  const { current, past } = await bothLists("", signal);
  return [panel(t("tournaments.current"), current), past && panel(t("tournaments.past"), past)];
}

/**
 * The sections for a group's page, which load their own texts and styles. Throws Refused.
 * @param {string} group Its id. @param {AbortSignal} signal
 */
export async function groupTournaments(group, signal) {
  const query = `group=${group}`;
  const { current, past } = await bothLists(query, signal);
  const create = linkButton(t("tournaments.organise"), `tournaments/new?${query}`, "small");
  return {
    current: panel(t("nav.tournaments"), current, h("p", {}, create)),
    past: past && panel(t("tournaments.past"), past),
  };
}

/** Those under way, and the past ones if there are any. One that ends while the page is open stays
 * with the first.
 * @param {string} query @param {AbortSignal} signal */
async function bothLists(query, signal) {
  /** @type {[Tournaments, unknown]} */
  const [first] = await Promise.all([loadPast(query, 0), prepare()]);
  const past = new Set(first.tournaments.map(({ tournament }) => tournament));
  const current = h("div");
  await follow(query, signal, (all) => {
    const rows = rowsOf(
      all.filter(({ tournament }) => !past.has(tournament)),
      query,
    );
    const none = p("muted", t("tournaments.none"));
    fill(current, rows.length ? h("ul", { class: "list tournaments" }, rows) : none);
  });
  return { current, past: past.size > 0 && pastList(query, first) };
}

/** @param {string} query @param {number} offset @returns {Promise<Tournaments>} */
const loadPast = (query, offset) => api("GET", `tournaments?past=1&offset=${offset}&${query}`);

/** @param {string} query @param {Tournaments} first */
function pastList(query, first) {
  const list = h("ul", { class: "list tournaments" }, rowsOf(first.tournaments, query));
  let { next } = first;
  const more = button(t("tournaments.more"), async () => {
    const page = await loadPast(query, next ?? 0);
    const rows = rowsOf(page.tournaments, query);
    list.append(...rows);
    rows[0]?.querySelector("a")?.focus();
    next = page.next;
    more.hidden = next === null;
  });
  more.hidden = next === null;
  return div("stack", list, more);
}

/** Draws the list now, and again whenever a round opens or closes, or the visitor comes back.
 * @param {string} query @param {AbortSignal} signal @param {(all: ListedTournament[]) => void} draw */
async function follow(query, signal, draw) {
  /** @returns {Promise<ListedTournament[]>} */
  const load = async (offset = 0) => {
    /** @type {Tournaments} */
    const { tournaments, next } = await api("GET", `tournaments?offset=${offset}&${query}`);
    return next === null ? tournaments : [...tournaments, ...(await load(next))];
  };
  const latestMs = query ? GROUP_LATEST_MS : LATEST_MS;
  let drawn = "";
  /** Resolves with the time to the next change. */
  const look = async () => {
    const all = await load();
    if (all.length) await prepare();
    const facts = JSON.stringify(all.map((one) => ({ ...one, now_ms: 0 })));
    if (facts !== drawn) keepingFocus(() => draw(all));
    drawn = facts;
    return Math.min(...all.map((one) => nextChangeMs(one) - one.now_ms), latestMs);
  };
  /** @param {number} waitMs */
  const keepUp = async (waitMs) => {
    // Spread out, so that a crowd does not ask just as a round is dealt.
    await pause(waitMs + SOONEST_MS * (1 + Math.random()), signal);
    if (!signal.aborted) keepUp((await unlessRefused(look())) ?? latestMs);
  };
  keepUp(await look());
}

/** A group's own list does not name the group.
 * @param {ListedTournament[]} all @param {string} query Empty, unless the list is a group's. */
const rowsOf = (all, query) => all.map((one) => row(query ? { ...one, group: null } : one));

/** @param {ListedTournament} tournament */
function row(tournament) {
  const { tournament: code, name, group, champions, place, entrants } = tournament;
  const winners = new Intl.ListFormat(locale).format(champions.map(isolated));
  const facts = [
    champions.length && (place?.players ?? entrants) > 1
      ? t("tournaments.wonBy", { names: winners })
      : t("site.players", { count: entrants }),
    place && t("tournaments.place", { ...place }),
    group?.name && isolated(group),
  ];
  const words = div(
    "listed",
    span("name", h("bdi", {}, name)),
    h("small", {}, situation(tournament)),
    h("small", {}, facts.filter(Boolean).join(" · ")),
  );
  const link = { href: `tournaments/${code}`, "data-key": `tournament ${code}` };
  return h("li", {}, h("a", link, words, badge(tournament) || icon("forward")));
}

/** @param {ListedTournament} tournament */
function badge(tournament) {
  const { you } = tournament;
  if (hasEnded(tournament) || (you && (you.removed || !you.eligible))) return null;
  const [first] = playable(tournament);
  if (first)
    return chip(t(gameOf(tournament, first) ? "tournament.continue" : "tournament.play"), "urgent");
  if (you?.entered) return chip(t("tournaments.entered"), "good");
  return !you?.organises && chip(t("tournament.enter"), "urgent");
}
