// The live list of a race's players. Rows are kept and changed in place, so that a push never
// takes a button from under a finger, and progress bars glide.

import { div, fill, h, span } from "../lib/dom.js";
import { formatNumber, t } from "../lib/i18n.js";
import { playerName } from "../lib/names.js";
import { tieClock } from "../lib/rank-reason.js";
import { rankBadge } from "../lib/ranking.js";
import { spreadInColumns } from "../site/columns.js";
import { smallButton } from "../site/controls.js";
import { hasRanks, reasonOf, remarks } from "./remarks.js";
import { hostButton, removedPlayers, showRoster } from "./roster.js";

/** @import {Player, Race, Standing} from "#messages" */
/** @import {Seat} from "./seat.js" */

/** @param {Seat} seat @param {{removable: boolean}} options Whether a host gets buttons here. */
export function standings(seat, { removable }) {
  const list = h("ol", { class: "standings", "aria-label": t("race.standings") });
  const unlisted = h("span");
  const all = smallButton(t("race.all"), () => showRoster(seat));
  const [said, removed] = [remarks(seat), removedPlayers(seat)];
  const foot = div("standings-foot row", said.element, unlisted, all, removable && removed.element);
  /** @type {Map<string, ReturnType<typeof standingRow>>} */
  let rows = new Map();
  const update = () => {
    const { race } = seat;
    const players = race.standings.map(({ player }) => player);
    const kept = rows;
    rows = new Map(
      players.map((player) => [player.id, kept.get(player.id) ?? standingRow(seat, player)]),
    );
    for (const [id, row] of kept) if (!rows.has(id)) row.element.remove();
    for (const [n, row] of [...rows.values()].entries()) {
      row.update(race.standings[n], players, removable && seat.hosting);
      if (list.children[n] !== row.element)
        list.insertBefore(row.element, list.children[n] ?? null);
    }
    list.dataset.status = race.status;
    spreadInColumns(list);
    const count = race.players - players.length;
    fill(unlisted, t("race.more", { count }));
    unlisted.hidden = count <= 0;
    all.hidden = count <= 0 || !(removable && seat.hosting);
    said.update();
    removed.update();
  };
  return { element: div("standings-box", list, foot), update };
}

/** @param {Seat} seat @param {Player} player */
function standingRow(seat, { id }) {
  const mine = id === seat.me.id;
  const words = div("standing");
  const bar = h("div", {
    class: "progress",
    role: "progressbar",
    "aria-label": t("race.progress"),
  });
  const element = h("li", { class: mine && "mine" }, words, bar);
  /** @type {{key: string, button: HTMLElement} | null} */
  let remove = null;
  /** @param {Standing} standing @param {Player[]} players @param {boolean} removable */
  const update = (standing, players, removable) => {
    const { race } = seat;
    const { player, progress } = standing;
    const started = race.status !== "lobby";
    const state = stateOf(standing, race);
    const ranked = hasRanks(race);
    const { rank, score } = standing;
    const tied = score > 0 && race.standings.some((row) => row !== standing && row.score === score);
    const reason = reasonOf(standing, race);
    element.dataset.state = state ?? "playing";
    element.title = reason;
    fill(
      words,
      ranked && rankBadge(rank),
      playerName(player, players),
      tied && span("tie-break", tieClock(standing, race.standings)),
      started && h("b", { class: "score" }, formatNumber(score)),
      span(
        "detail",
        !started && mine && h("b", {}, t("you")),
        !started && id === race.host && h("span", {}, t("race.host")),
        state && span("state", t(`race.state.${state}`)),
        reason && span("reason", reason),
      ),
    );
    bar.hidden = !started;
    bar.setAttribute("aria-valuenow", `${progress}`);
    bar.style.setProperty("--progress", `${progress}%`);
    const wanted = removable && !mine;
    const key = `${standing.removed} ${player.name}`;
    if (wanted && remove?.key === key) return;
    remove?.button.remove();
    remove = wanted ? { key, button: hostButton(seat, standing) } : null;
    if (remove) element.append(remove.button);
  };
  return { element, update };
}

/** @param {Standing} standing @param {Race} race */
function stateOf({ status, connected, removed }, race) {
  if (removed) return "removed";
  if (status === "won") return "won";
  if (status === "resigned" || status === "expired") return "finished";
  if (!connected && race.status !== "countdown") return "dropped";
  return status === "stuck" ? "stuck" : null;
}
