// The player's places in past tournaments, with a medal for each of the first three.

import { div, h, p, span } from "../lib/dom.js";
import { link } from "../lib/elements.js";
import { formatDay, t } from "../lib/i18n.js";
import { panel } from "../site/controls.js";
import { medalPicture } from "./medal.js";

/** @import {PastTournament} from "#messages" */

const METALS = ["gold", "silver", "bronze"];
// Beyond these, only a medal keeps a tournament in view.
const LATEST = 5;

/** None without a rival. @param {{rank: number, players: number}} place */
const metalOf = ({ rank, players }) => (players > 1 ? METALS[rank - 1] : undefined);

/** @param {PastTournament[]} past The latest first. */
export function pastTournaments(past) {
  if (!past.length) return null;
  const shown = past.filter((place, n) => n < LATEST || metalOf(place));
  return panel(
    t("nav.tournaments"),
    h("ul", { class: "list places" }, shown.map(row)),
    shown.length < past.length && h("p", {}, link(t("profile.tournaments"), "tournaments")),
  );
}

/** @param {PastTournament} past */
function row({ tournament, name, rank, players, ends_ms }) {
  const metal = metalOf({ rank, players });
  const facts = [
    metal && t(`profile.medal.${metal}`),
    t("games.place", { rank, players }),
    formatDay(ends_ms, { dateStyle: "medium" }),
  ];
  return h(
    "li",
    {},
    h(
      "a",
      { class: "medal", href: `tournaments/${tournament}`, "data-medal": metal ?? "none" },
      medalPicture(),
      div(
        "",
        h("b", {}, span("name", h("bdi", {}, name))),
        p("", facts.filter(Boolean).join(" · ")),
      ),
    ),
  );
}
