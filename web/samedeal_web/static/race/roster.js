// The host's hold on the players: removing one, and taking that back.

import { api } from "../lib/api.js";
import { fill, h, inform } from "../lib/dom.js";
import { chip } from "../lib/elements.js";
import { t } from "../lib/i18n.js";
import { playerName } from "../lib/names.js";
import { readmitButton, removeButton, smallButton } from "../site/controls.js";

/** @import {Player, Race} from "#messages" */
/** @import {Seat} from "./seat.js" */

/** @typedef {{player: Player, removed: boolean}} Entry */

/** Removes the player, or lets them back in.
 * @param {Seat} seat @param {Entry} entry @param {() => unknown} [onDone] */
export function hostButton(seat, { player, removed }, onDone) {
  const ask = (/** @type {string} */ step) => seat.ask(step, { player: player.id }).then(onDone);
  if (!removed) {
    const stage = { running: "running", over: "over" }[/** @type {string} */ (seat.race.status)];
    return removeButton(player, t(`race.remove.${stage ?? "lobby"}`), () => ask("remove"));
  }
  return readmitButton(player, () => ask("readmit"));
}

/** Pushes list only the leaders, but a host may want anyone. @param {Seat} seat */
export async function showRoster(seat) {
  const list = h("ul", { class: "list roster" });
  const draw = async () => {
    /** @type {Race} */
    const race = await api("GET", `races/${seat.race.race}`);
    const entries = [
      ...race.removed.map((player) => ({ player, removed: true })),
      ...race.standings,
    ];
    const players = entries.map(({ player }) => player);
    const line = (/** @type {Entry} */ entry) =>
      h(
        "li",
        {},
        playerName(entry.player, players),
        entry.removed && removedMark(),
        entry.player.id !== seat.me.id && hostButton(seat, entry, draw),
      );
    fill(list, entries.map(line));
  };
  await draw();
  await inform(t("race.all"), list);
}

export function removedMark() {
  return chip(t("race.state.removed"));
}

/** For a host who has removed players from a lobby or an earlier round. @param {Seat} seat */
export function removedPlayers(seat) {
  const element = smallButton("", () => showRoster(seat));
  const update = () => {
    const count = seat.race.removed.length;
    element.hidden = !count;
    fill(element, t("race.removedCount", { count }));
  };
  return { element, update };
}
