// Today's deals, the games to continue, the ways into a duel, a race or a free game, and the boards.

import { startDuel } from "../duel/start.js";
import { offered, offeredGames, VARIANTS } from "../games/index.js";
import { api } from "../lib/api.js";
import { liveBoard } from "../lib/board.js";
import { addDays } from "../lib/dates.js";
import { followDay } from "../lib/days.js";
import { div, fill, h, p, useStyles } from "../lib/dom.js";
import { link, linkButton } from "../lib/elements.js";
import { formatDate, t, useTexts } from "../lib/i18n.js";
import { myGames } from "../lib/my-games.js";
import { gameList, loadGames, pathOf, timeLeft } from "../profile/games.js";
import { button, listLink, onReturn, panel } from "../site/controls.js";
import { dealTiles } from "../site/deal-tiles.js";
import { icon } from "../site/icons.js";
import { nameForm } from "../site/naming.js";
import { numberField } from "../site/number-field.js";
import { countdown } from "../site/ticking.js";
import { homeTournaments } from "../tournament/lists.js";

/** @import {MyGames, Site, Today} from "#messages" */
/** @import {Visit} from "../lib/visit.js" */

const BOARD_ROWS = 8;

/** @param {Site} site @returns {Promise<[Today, MyGames | null]>} */
const load = (site) => Promise.all([api("GET", "today"), site.me && loadGames(true)]);

/** @param {HTMLElement} main @param {Visit} visit */
export async function show(main, { site, signal, again }) {
  const [[today, open], tournaments] = await Promise.all([
    load(site),
    homeTournaments(signal),
    useTexts("home", "games", "duels"),
    useStyles("home"),
    site.me && useStyles("games"),
  ]);
  const [urgent, news] = await Promise.all([
    lastHour(site, today),
    site.me ? import("../news/home.js").then(({ homeNews }) => homeNews(site, signal)) : [],
  ]);
  if (signal.aborted) return;
  document.title = `${site.name} · ${t("home.title")}`;
  const first = offeredGames(site).map(({ variants }) => variants[0]);
  const ready = first.filter((variant) => today.dailies.some((daily) => daily.variant === variant));
  const naming = site.me && nameForm(site, again);
  fill(
    main,
    hero(site, today, [urgent, tournaments.call, news].flat()),
    div(
      "page",
      tournaments.element,
      open?.games.length ? gameList(true, open) : null,
      naming && div("panel naming", naming),
      duelPanel(site, first),
      div("columns even", racePanel(first), freePlayPanel(offered(site))),
      ready.length > 0 && h("h2", { class: "unseen" }, t("home.boards")),
      div(
        "columns even home-boards",
        ready.map((variant) => boardPanel(site, variant, today.date, signal)),
      ),
    ),
  );
  followDay(signal, again, { today, site });
  const look = async () => outline(await load(site)) !== outline([today, open]) && again();
  if (site.me) onReturn(look, signal);
}

/** All that shows of the player's games, but for the time. @param {[Today, MyGames | null]} loaded */
function outline([{ dailies }, open]) {
  const games = open?.games.map(({ game, score, steps }) => [game, score, steps]);
  return JSON.stringify([dailies.map(({ mine }) => mine), games]);
}

/** Links to yesterday's games that are still ranked. @param {Site} site @param {Today} today */
async function lastHour(site, today) {
  if (!site.me || today.closing_ms_left === null) return [];
  const links = [];
  for await (const game of myGames("open=false")) {
    // No time zone begins yesterday more than a day before UTC does.
    if (game.started_ms < Date.parse(addDays(today.date, -2))) break;
    if (game.ms_left === null || !game.deal.date || game.deal.date >= today.date) continue;
    const text = [t("home.finish", { game: t(`variant.${game.variant}`) }), timeLeft(game.ms_left)];
    links.push(h("a", { class: "button gold last-hour", href: pathOf(game) }, text));
  }
  return links;
}

/** @param {Site} site @param {Today} today @param {HTMLElement[]} urgent */
function hero(site, today, urgent) {
  const endsAt = Date.now() + today.ms_left;
  const promise = site.signup === "open" ? t("home.promise") : t(`home.promise.${site.signup}`);
  const streak = t("site.days", { count: today.streak.current });
  const timer = countdown(() => endsAt - Date.now());
  const facts = div(
    "facts",
    p("streak", icon("flame"), t("home.streak"), " ", h("strong", {}, streak)),
    h("p", {}, icon("clock"), t("home.next"), " ", h("strong", {}, timer)),
  );
  const deals = dealTiles(site, today.dailies);
  return h(
    "section",
    { class: "hero baize" },
    div(
      "hero-words",
      p("dateline", formatDate(today.date, { weekday: "long", day: "numeric", month: "long" })),
      h("h1", {}, t("home.title")),
      !site.me && p("promise", promise),
    ),
    site.me ? [facts, ...urgent, deals] : [deals, facts],
  );
}

/** @param {Site} site @param {string} variant @param {string} date @param {AbortSignal} signal */
function boardPanel(site, variant, date, signal) {
  const whole = link(t("home.wholeBoard"), `boards?variant=${variant}`);
  return h(
    "section",
    { class: "panel stack", "data-board": variant },
    div("spread", h("h3", {}, t(`variant.${variant}`)), whole),
    liveBoard({ site, signal, variant, date, rows: BOARD_ROWS }),
  );
}

/** @param {Site} site @param {string[]} variants */
function duelPanel(site, variants) {
  const rated = variants.map((variant) =>
    button(`${t("duel.playRated")} · ${t(`variant.${variant}`)}`, () =>
      startDuel(site, { variant }),
    ),
  );
  const others = [listLink("compete", t("compete.others")), listLink("ratings", t("nav.ratings"))];
  return panel(
    t("duel.title"),
    p("muted", t("compete.rated.about")),
    div("row play-rated-list", rated),
    h("ul", { class: "list" }, others),
  );
}

/** @param {string[]} variants */
function racePanel(variants) {
  const quick = variants.map((variant) =>
    listLink(`race?quick=${variant}`, `${t("home.race.quick")} · ${t(`variant.${variant}`)}`),
  );
  return panel(
    t("home.race"),
    p("muted", t("home.race.about")),
    div(
      "row",
      linkButton(t("home.race.friends"), "race", "primary"),
      linkButton(t("home.race.code"), "race?join"),
    ),
    h("ul", { class: "list" }, quick),
  );
}

/** @param {string[]} variants */
function freePlayPanel(variants) {
  const links = variants.map((variant) => listLink(`play/${variant}`, t(`variant.${variant}`)));
  return panel(
    t("home.free"),
    p("muted", t("home.free.about")),
    h("ul", { class: "list" }, links),
    variants.filter((variant) => VARIANTS[variant].numbered).map(numberForm),
  );
}

/** @param {string} variant */
function numberForm(variant) {
  const { label, problem, seed } = numberField(variant);
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    const chosen = seed();
    if (chosen) location.assign(`play/${variant}?seed=${chosen}`);
  }
  const row = div("beside", label, h("button", {}, t("home.play")));
  return h("form", { class: "stack", onsubmit }, row, problem);
}
