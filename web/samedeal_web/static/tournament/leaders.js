// A short list of who is ahead, in a round or overall, drawn as a race's is.

import { div, h, span } from "../lib/dom.js";
import { formatNumber, t } from "../lib/i18n.js";
import { playerName } from "../lib/names.js";
import { rankBadge } from "../lib/ranking.js";
import { spreadInColumns } from "../site/columns.js";

/** @import {Player} from "#messages" */
/** @typedef {{rank: number, player: Player, score: number, status?: string}} Leader */

/** @type {Record<string, string>} */
const STATES = { won: "won", stuck: "stuck", resigned: "finished", expired: "finished" };

/** @param {string} label @param {Leader[]} rows @param {Player | null} me */
export function leaders(label, rows, me) {
  const players = rows.map(({ player }) => player);
  const hasRanks = rows.some(({ score }) => score > 0);
  const items = rows.map(({ rank, player, score, status = "" }) =>
    h(
      "li",
      { class: player.id === me?.id && "mine", "data-state": STATES[status] },
      div(
        "standing",
        hasRanks && rankBadge(rank),
        playerName(player, players),
        (hasRanks || status) && h("b", { class: "score" }, formatNumber(score)),
        STATES[status] && span("detail", span("state", t(`race.state.${STATES[status]}`))),
      ),
    ),
  );
  const list = h("ol", { class: "standings", "aria-label": label }, items);
  spreadInColumns(list);
  return list;
}
