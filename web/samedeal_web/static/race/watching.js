// A race from outside a table: the countdown, a removal, and the standings for a classroom's wall.

import { div, fill, h, p } from "../lib/dom.js";
import { linkButton } from "../lib/elements.js";
import { t } from "../lib/i18n.js";
import { button } from "../site/controls.js";
import { commitmentLine } from "../site/deal-panel.js";
import { heading } from "../site/frame.js";
import { nameForm } from "../site/naming.js";
import { countdown } from "../site/ticking.js";
import { endButton, leaveFor, raceHeading, raceName } from "./parts.js";
import { standings } from "./standings.js";

/** @import {Link} from "#messages" */
/** @import {Seat} from "./seat.js" */

/** @param {Seat} seat */
export function starting(seat) {
  const msLeft = () => (seat.race.status === "countdown" ? seat.msLeft() : 0);
  const element = div(
    "arena starting middle baize",
    heading(raceName(seat.race)),
    h("p", { role: "alert" }, t("race.ready")),
    countdown(msLeft, (seconds) => `${Math.max(1, seconds)}`),
    commitmentLine(seat.race),
  );
  return { element };
}

/** The page stays in the race, since the host may take this back. @param {Seat} seat */
export function removed(seat) {
  const element = div(
    "notice",
    heading(t("error.race_removed")),
    p("muted", seat.wasDealt && `${t("race.removed.stands")} `, t("race.removed.stay")),
    div("row", linkButton(t("problem.race"), "race"), linkButton(t("problem.home"), "./")),
  );
  return { element };
}

/** @param {Seat} seat @param {Link} link */
export function watching(seat, link) {
  const players = standings(seat, { removable: true });
  const end = endButton(seat);
  const leave = button(t("race.leave"), () => leaveFor(seat));
  const late = !seat.watchOnly && !seat.hosting;
  const prospect = h("p");
  const element = div(
    "arena watching baize",
    div(
      "spread",
      raceHeading(seat.race),
      p("time-left", h("span", {}, t("race.timeLeft")), countdown(seat.msLeft)),
    ),
    late && div("latecomer panel stack", prospect, nameForm(seat.site, seat.renamed)),
    players.element,
    div("spread", h("code", {}, link.url), div("row", end, leave)),
  );
  const update = () => {
    players.update();
    fill(prospect, t(seat.race.host && seat.is("waiting") ? "race.late" : "error.race_started"));
    end.hidden = !seat.hosting;
    leave.hidden = !seat.hosting || seat.watchOnly;
  };
  return { element, update };
}
