// Who won a race or a tournament. It needs the texts of "race" and css/race.css.

import { div, h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { isolated, playerName } from "../lib/names.js";
import { rankBadge } from "../lib/ranking.js";

/** @import {Player} from "#messages" */
/** @typedef {{rank: number, player: Player, points: number, mark?: Node | false,
 *   detail?: () => string}} Place */

/** @param {Place[]} places In order. */
export function podiumSteps(places) {
  const players = places.map(({ player }) => player);
  const step = (/** @type {Place} */ { rank, player, points, mark, detail }) =>
    h(
      "li",
      { "data-rank": rank },
      playerName(player, players),
      mark,
      div(
        "step",
        rankBadge(rank),
        t("site.points", { count: points }),
        detail && h("small", {}, detail()),
      ),
    );
  const best = places.filter(({ points }) => points > 0).slice(0, 3);
  return best.length
    ? h("ol", { class: "podium", "aria-label": t("race.podium") }, best.map(step))
    : h("p", {}, t("race.noPoints"));
}

/** Null if nobody scored. @param {Place[]} places @param {Player | null} me */
export function outcome(places, me) {
  const winners = places.filter(({ rank }) => rank === 1);
  if (!winners[0]?.points) return null;
  if (winners.length > 1) return t("race.tie");
  const { player } = winners[0];
  return player.id === me?.id ? t("race.youWin") : t("race.winner", { name: isolated(player) });
}
