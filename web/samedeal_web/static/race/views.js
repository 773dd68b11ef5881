// Shows whichever view the race's state calls for.

import { loadFamily } from "../games/load.js";
import { api } from "../lib/api.js";
import { fill, toast } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { problemPage } from "../site/problem.js";
import { lobby } from "./lobby.js";
import { playing } from "./playing.js";
import { podium } from "./podium.js";
import { Seat } from "./seat.js";
import { removed, starting, watching } from "./watching.js";

/** @import {Link} from "#messages" */
/** @import {Arrival} from "./seat.js" */
/** @typedef {{element: HTMLElement, update?: () => void, destroy?: () => void}} View */

/** @param {Seat} seat */
const refused = (seat) => ({ element: problemPage(seat.refusal) });

/** @param {Seat} seat @returns {(seat: Seat, link: Link) => View} */
function viewFor(seat) {
  const { status } = seat.race;
  if (seat.refusal) return refused;
  if (status === "over") return podium;
  if (seat.is("removed") && !seat.watchOnly) return removed;
  if (seat.game) return playing;
  if (status === "lobby") return lobby;
  // The push that says "running" may come just before the player's game.
  return status === "countdown" || (seat.row && !seat.watchOnly) ? starting : watching;
}

/** @param {HTMLElement} main @param {Arrival} arrival */
export async function showRace(main, arrival) {
  const seat = await Seat.take(arrival);
  // Fetched now, so that nobody waits for the table when the deal comes.
  loadFamily(seat.race.variant);
  /** @type {Link} */
  const link = await api("GET", `races/${seat.race.race}/link`);
  if (seat.signal.aborted) return;
  // Whoever opens a race that has had its rematch came for the results, and is not moved on.
  const oldRematch = seat.race.rematch;
  let hosting = seat.hosting;
  /** @type {{make: unknown, view: View} | undefined} */
  let shown;
  seat.onChange = () => {
    const { rematch } = seat.race;
    if (rematch !== oldRematch && !seat.refusal && (seat.watchOnly || !seat.is("removed"))) {
      seat.onChange = () => {};
      return location.replace(`race/${rematch}${location.search}`);
    }
    if (seat.hosting && !hosting) toast(t("race.nowHost"));
    if (!seat.hosting && hosting && !seat.leaving) toast(t("race.notHost"));
    hosting = seat.hosting;
    const make = viewFor(seat);
    const replaced = shown && make !== shown.make;
    if (make !== shown?.make) {
      shown?.view.destroy?.();
      for (const box of document.querySelectorAll("dialog")) box.close();
      shown = { make, view: make(seat, link) };
      fill(main, shown.view.element);
      scrollTo(0, 0);
    }
    shown.view.update?.();
    // So that a screen reader says what has happened.
    if (replaced) main.querySelector("h1")?.focus();
  };
  seat.signal.addEventListener("abort", () => shown?.view.destroy?.());
  seat.onChange();
}
