// What several of a race's views show.

import { div, p } from "../lib/dom.js";
import { chip } from "../lib/elements.js";
import { formatClock, t } from "../lib/i18n.js";
import { button, confirmed } from "../site/controls.js";
import { heading } from "../site/frame.js";

/** @import {Race} from "#messages" */
/** @import {Seat} from "./seat.js" */

/** @param {Race} race */
export function raceName({ host, variant }) {
  const name = t(`variant.${variant}`);
  return host ? t("race.heading", { variant: name }) : `${t("race.quick")}\u00a0· ${name}`;
}

/** @param {Race} race */
export function raceHeading(race) {
  const { seconds, difficulty, round } = race;
  const facts = [
    round > 1 && t("race.round", { round }),
    seconds % 60 ? formatClock(seconds * 1000) : t("race.minutes", { count: seconds / 60 }),
    difficulty && t(`difficulty.${difficulty}`),
  ];
  const chips = facts.map((fact) => fact && chip(fact));
  return div("intro", heading(raceName(race)), p("chips", chips));
}

/** @param {Seat} seat */
export function endButton(seat) {
  const end = async () => (await confirmed(t("race.end"), t("race.end.about"))) && seat.ask("end");
  return button(t("race.end"), end, { class: "danger" });
}

/** A host who leaves hands over at once. @param {Seat} seat @param {string} [address] */
export const leaveFor = (seat, address = "race") =>
  seat.leave().then(() => location.replace(address));
