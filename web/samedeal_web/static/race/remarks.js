// What a race says beside its ranks: their order, who is left out, and the player's own place.

import { fill, p } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { rankReason } from "../lib/rank-reason.js";

/** @import {Race, Standing} from "#messages" */
/** @import {Seat} from "./seat.js" */

/** Until somebody scores, nobody has a place. @param {Race} race */
export const hasRanks = ({ standings }) => standings.some(({ score }) => score > 0);

/** @param {Standing} row @param {Race} race */
export const reasonOf = (row, race) => (hasRanks(race) ? rankReason(row, race.standings) : "");

/** @param {Seat} seat */
export function remarks(seat) {
  const element = p("remarks");
  const update = () => {
    const { hidden } = seat.race;
    const text = [
      t("race.order"),
      hidden > 0 && t("race.hidden", { count: hidden }),
      seat.is("hidden") && !seat.watchOnly && t("race.hiddenYou"),
    ]
      .filter(Boolean)
      .join(" ");
    if (element.textContent !== text) fill(element, text);
  };
  return { element, update };
}
