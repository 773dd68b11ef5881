// /tournaments lists them, /tournaments/new makes one, and /tournaments/CODE is one: with ?watch
// for a projector, and with /N for its round N.

import { div, fill, h, useStyles } from "../lib/dom.js";
import { t, useTexts } from "../lib/i18n.js";
import { codeForm, codeIn } from "../site/code.js";
import { listLink, panel } from "../site/controls.js";
import { introPage } from "../site/frame.js";
import { ownTournaments } from "../tournament/lists.js";
import { PRESETS } from "../tournament/presets.js";

/** @import {Visit} from "../lib/visit.js" */

/** @param {HTMLElement} main @param {Visit} visit */
export async function show(main, visit) {
  const { params, signal } = visit;
  await Promise.all([
    useTexts("tournaments", "organise", "race", "board"),
    useStyles("board", "standings", "race", "tournament-list", "tournament"),
  ]);
  if (signal.aborted) return;
  if (params[0] === "new") return (await import("../tournament/form.js")).showForm(main, visit);
  if (params[0])
    return (await import("../tournament/views.js")).showTournament(main, codeIn(params[0]), visit);
  const lists = await ownTournaments(signal);
  if (signal.aborted) return;
  const presets = PRESETS.map((preset) =>
    listLink(
      `tournaments/new?preset=${preset}`,
      div(
        "listed",
        h("b", {}, t(`organise.${preset}`)),
        h("small", {}, t(`organise.${preset}.about`)),
      ),
    ),
  );
  fill(
    main,
    introPage(
      { title: t("nav.tournaments"), about: t("tournaments.about") },
      div(
        "columns",
        div("stack", lists),
        div(
          "stack",
          panel(t("tournaments.organise"), h("ul", { class: "list" }, presets)),
          panel(t("race.haveCode"), codeForm(t("tournament.code"), "no_tournament")),
        ),
      ),
    ),
  );
}
