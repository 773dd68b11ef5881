// The winners of a group's finished months.

import { api, unlessRefused } from "../lib/api.js";
import { div, fill, h, keepingFocus, p, span } from "../lib/dom.js";
import { errorText, formatNumber, t } from "../lib/i18n.js";
import { playerName } from "../lib/names.js";
import { rankBadge } from "../lib/ranking.js";
import { button, panel, smallButton } from "../site/controls.js";
import { monthName } from "./month.js";

/** @import {GroupChampions, MonthChampions} from "#messages" */

/** @param {{group: string, variant: string}} of @param {(month: string) => unknown} showMonth */
export function championsPanel({ group, variant }, showMonth) {
  const content = div("stack");
  /** @param {number} offset @returns {Promise<GroupChampions>} */
  const read = (offset) => api("GET", `groups/${group}/${variant}/champions?offset=${offset}`);

  /** @param {GroupChampions} champions */
  const draw = ({ months, next }) => {
    const more = async () => {
      const earlier = await read(next ?? 0);
      draw({ months: [...months, ...earlier.months], next: earlier.next });
    };
    const rows = months.map((month) => row(month, showMonth));
    const list = rows.length
      ? h("ul", { class: "list champions" }, rows)
      : p("muted", t("groups.champions.none"));
    const rest = next !== null && smallButton(t("groups.champions.earlier"), more, "earlier");
    keepingFocus(() => fill(content, list, rest), content);
  };
  let latest = "";
  const look = async () => {
    const found = await unlessRefused(read(0), (error) => {
      if (!latest) fill(content, p("muted", errorText(error)));
    });
    if (!found || latest === JSON.stringify(found)) return;
    latest = JSON.stringify(found);
    draw(found);
  };
  look();
  return { element: panel(t("groups.champions"), content), look };
}

/** @param {MonthChampions} champions @param {(month: string) => unknown} showMonth */
function row({ month, players, points, shared_by }, showMonth) {
  const others = shared_by - players.length;
  return h(
    "li",
    {},
    rankBadge(1),
    div(
      "winners",
      players.map((player) => playerName(player, players)),
      others > 0 && span("muted", `+${formatNumber(others)}`),
      span("fine", t("groups.champions.points", { count: points })),
    ),
    button(monthName(month), () => showMonth(month), { class: "quiet small", "data-key": month }),
  );
}
