// Shows whichever view the tournament and its address call for.

import { loadFamily } from "../games/load.js";
import { api, Refused } from "../lib/api.js";
import { problemPage } from "../site/problem.js";
import { stayAwake } from "./awake.js";
import { Dealer } from "./dealer.js";
import { overview } from "./overview.js";
import { playing } from "./playing.js";
import { projector } from "./projector.js";
import { roundPage } from "./round-page.js";
import { hasEnded, isLive } from "./schedule.js";
import { switcher } from "./switcher.js";
import { Watch } from "./watch.js";

/** @import {Link} from "#messages" */
/** @import {Visit} from "../lib/visit.js" */

const ROWS = { page: 20, projector: 30 };

/** @param {HTMLElement} main @param {string} code @param {Visit} visit */
export async function showTournament(main, code, { site, params, query, signal }) {
  const isProjected = query.has("watch");
  const limit = isProjected ? ROWS.projector : ROWS.page;
  const watch = await Watch.begin({ site, signal, code, limit });
  if (watch.tournament.duel) return (await import("../duel/views.js")).showDuel(main, watch, query);
  let round = Number(params[1] ?? 0);
  if (params[1] && !watch.tournament.rounds[round - 1])
    throw Refused.because("not_found", "no_round");
  /** @type {[Link, HTMLElement | undefined]} */
  const [link, admin] = await Promise.all([
    api("GET", `tournaments/${watch.code}/link`),
    site.me?.admin ? (await import("../admin/tournament.js")).adminPanel(watch) : undefined,
  ]);
  if (signal.aborted) return;
  const show = switcher(main, signal);
  stayAwake(watch, () => isProjected || watch.tournament.you?.entered);

  if (isProjected) {
    watch.onChange = () =>
      watch.refusal ? show(watch.refusal, refused) : show("wall", () => projector(watch, link));
    return watch.onChange();
  }

  // Fetched now, so that nobody waits for the table when a round opens.
  if (isLive(watch.tournament) && !hasEnded(watch.tournament))
    for (const { variant } of watch.tournament.rounds) loadFamily(variant);
  const dealer = new Dealer(watch, { resumes: !round });
  watch.onChange = dealer.onChange = () => {
    const { game } = dealer;
    const { status, you } = watch.tournament;
    if (game && (status === "cancelled" || !you?.entered)) return dealer.leaveTable();
    if (watch.refusal) return show(watch.refusal, refused);
    if (game && round) {
      round = 0;
      history.replaceState(null, "", `tournaments/${watch.code}`);
    }
    if (game) show(game, () => playing(watch, dealer, game));
    else if (round) show("round", () => roundPage(watch, dealer, round));
    else show("overview", () => overview(watch, dealer, link, admin));
  };
  watch.onChange();

  function refused() {
    return { element: problemPage(watch.refusal) };
  }
}
