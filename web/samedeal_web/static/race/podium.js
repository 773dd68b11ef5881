// A finished race: the podium, the results, the seed, and the rematch.

import { api } from "../lib/api.js";
import { div, fill, h } from "../lib/dom.js";
import { linkButton } from "../lib/elements.js";
import { t } from "../lib/i18n.js";
import { tieClock } from "../lib/rank-reason.js";
import { button } from "../site/controls.js";
import { dealPanel } from "../site/deal-panel.js";
import { heading } from "../site/frame.js";
import { nameForm } from "../site/naming.js";
import { outcome, podiumSteps } from "../site/podium.js";
import { leaveFor, raceName } from "./parts.js";
import { results, tally } from "./results.js";
import { removedMark } from "./roster.js";

/** @import {Race} from "#messages" */
/** @import {Seat} from "./seat.js" */

/** @param {Seat} seat */
export function podium(seat) {
  const [top, tables] = [h("div"), div("columns")];
  // Kept out of what is drawn again, as somebody may be typing in it.
  const takesPart = !seat.watchOnly && (seat.row || seat.is("waiting"));
  const naming = takesPart && nameForm(seat.site, seat.renamed);
  if (naming) naming.classList.add("panel", "late-name");
  const element = h("div", {}, top, div("page", naming, tables));
  let drawn = "";
  // Pushes go on as people come and go, which changes nothing here.
  const update = () => {
    const { race, hosting } = seat;
    const rows = race.standings.map(({ player, score, removed }) => [player, score, removed]);
    const { you, removed, hidden, rematch } = race;
    const content = JSON.stringify([hosting, you, removed, hidden, rematch, race.tally, rows]);
    if (content === drawn) return;
    drawn = content;
    fill(top, stage(seat));
    fill(
      tables,
      results(seat),
      div(
        "stack",
        race.round > 1 && tally(seat),
        dealPanel(race, !seat.watchOnly && seat.row?.game),
      ),
    );
  };
  return { element, update };
}

/** @param {Seat} seat */
function stage(seat) {
  const { race } = seat;
  const places = race.standings.map((row) => ({
    ...row,
    points: row.score,
    mark: row.removed && removedMark(),
    detail: () => tieClock(row, race.standings),
  }));
  return h(
    "section",
    { class: "finish stack baize" },
    h("p", {}, raceName(race), race.round > 1 && ` · ${t("race.round", { round: race.round })}`),
    heading(outcome(places, seat.watchOnly ? null : seat.me) ?? t("race.over")),
    podiumSteps(places),
    h("p", { role: "status" }, prospect(seat)),
    div("row centred", waysOn(seat)),
  );
}

/** Whether the player will be in a rematch. @param {Seat} seat */
function prospect(seat) {
  const { host, rematch } = seat.race;
  if (seat.watchOnly) return "";
  if (seat.is("removed")) return `${t("error.race_removed")} ${t("race.removed.rematch")}`;
  const isIn = seat.is("waiting") || (seat.row && !seat.hosting);
  return host && !rematch && isIn && t(seat.hosting ? "race.playsNext" : "race.waitRematch");
}

/** @param {Seat} seat */
function waysOn(seat) {
  const { race, watchOnly } = seat;
  const fresh = linkButton(t("race.new"), "race");
  if (race.rematch)
    return [button(t("race.nextRound"), () => goToLatest(race), { class: "gold" }), fresh];
  if (!race.host) return [linkButton(t("race.again"), `race?quick=${race.variant}`, "gold"), fresh];
  if (!seat.hosting) return [(watchOnly || seat.is("removed")) && fresh];
  const canJoin = !watchOnly && !seat.row && !seat.is("waiting");
  return [
    button(t("race.rematch"), () => seat.rematch(), { class: "gold" }),
    canJoin && button(t("race.hostPlays"), () => seat.ask("watch", { play_next: true })),
    fresh,
    !watchOnly && button(t("race.leave"), () => leaveFor(seat)),
  ];
}

/** @param {Race} race */
async function goToLatest(race) {
  while (race.rematch) race = await api("GET", `races/${race.rematch}`);
  location.assign(`race/${race.race}${location.search}`);
}
