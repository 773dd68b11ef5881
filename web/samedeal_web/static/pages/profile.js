// The player's streaks, calendar, statistics, ratings, games, groups and account.

import { loadDuels, pastDuels } from "../duel/lists.js";
import { ownRatings } from "../duel/ratings.js";
import { groupList } from "../groups/list.js";
import { api, rename } from "../lib/api.js";
import { followDay } from "../lib/days.js";
import { div, fill, h, useStyles } from "../lib/dom.js";
import { linkButton } from "../lib/elements.js";
import { t, useTexts } from "../lib/i18n.js";
import { shownName } from "../lib/names.js";
import { account } from "../profile/account.js";
import { calendar, loadMonth } from "../profile/calendar.js";
import { gameList, loadGames } from "../profile/games.js";
import { statistics, streaks } from "../profile/results.js";
import { pastTournaments } from "../profile/tournaments.js";
import { smallButton } from "../site/controls.js";
import { heading, introPage } from "../site/frame.js";
import { askName, nameForm } from "../site/naming.js";

/** @import {Calendar, DayPlacing, Duels, Me, MyGames, MyGroups, Profile, RatedPlayer, Site} from "#messages" */
/** @import {Visit} from "../lib/visit.js" */

/** @param {HTMLElement} main @param {Visit} visit */
export async function show(main, { site, query, signal, again }) {
  /** @type {[Profile | null, MyGames | null, MyGroups | null, Calendar, RatedPlayer | null,
   *   Duels | null, ...unknown[]]} */
  const [profile, games, groups, month, rated, duels] = await Promise.all([
    site.me && api("GET", "me/profile"),
    site.me && loadGames(false),
    site.me && api("GET", "me/groups"),
    loadMonth(query),
    site.me && api("GET", `players/${site.me.id}`),
    site.me && loadDuels(true),
    useTexts("profile", "games", "groups", "duels"),
    useStyles("profile", "games", "tournament-list"),
  ]);
  const placings = profile ? await loadPlacings(profile) : {};
  if (signal.aborted) return;
  followDay(signal, again);
  const lastPlayed = games?.games.find(({ deal }) => deal.date) ?? games?.games[0];
  const days = calendar(site, month, [query.get("variant"), lastPlayed?.variant]);
  if (!site.me || !profile || !games || !groups) return fill(main, strangerPage(site, days, again));
  fill(
    main,
    div(
      "page",
      div("spread", identity(site, site.me), streaks(profile.streak)),
      div(
        "columns",
        div("stack", days, statistics(profile, placings)),
        div(
          "stack",
          rated && ownRatings(site, rated),
          duels && pastDuels(site, duels),
          pastTournaments(profile.tournaments),
          gameList(false, games),
          groupList(groups, signal),
        ),
      ),
      account(site.me),
    ),
  );
}

/** For each variant that has been played.
 * @param {Profile} profile @returns {Promise<Record<string, DayPlacing[]>>} */
async function loadPlacings({ stats, accuracy }) {
  const loading = stats
    .filter(
      ({ variant, played, best_score }) =>
        played || best_score || accuracy.some((game) => game.variant === variant),
    )
    .map(async ({ variant }) => [variant, (await api("GET", `me/placings/${variant}`)).placings]);
  return Object.fromEntries(await Promise.all(loading));
}

/** @param {Site} site @param {Me} me */
function identity(site, me) {
  const name = h("bdi", {}, shownName(me));
  const change = async () => {
    const save = (/** @type {string} */ text) => rename(site, text);
    await askName({ title: t("name.change"), label: t("name.label"), name: shownName(me), save });
    fill(name, shownName(me));
  };
  return div(
    "identity row",
    fill(heading(t("nav.profile")), name),
    div(
      "row",
      smallButton(t("name.change"), change),
      me.admin && linkButton(t("profile.admin"), "admin", "small"),
    ),
  );
}

/** @param {Site} site @param {HTMLElement} days @param {() => unknown} again */
function strangerPage(site, days, again) {
  const signUp = site.signup === "invite" && linkButton(t("problem.signup"), "signup");
  const waysIn = div("row", linkButton(t("problem.signin"), "signin"), signUp);
  return introPage(
    { title: t("nav.profile"), about: t("profile.stranger"), width: "medium" },
    div("panel stack", nameForm(site, again), waysIn),
    days,
  );
}
