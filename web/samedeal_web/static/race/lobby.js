// Before the start: who is in, how to bring more, and the commitment.

import { BOT_LEVELS } from "../lib/bots.js";
import { div, fill, h } from "../lib/dom.js";
import { linkButton } from "../lib/elements.js";
import { t } from "../lib/i18n.js";
import { button } from "../site/controls.js";
import { commitmentLine } from "../site/deal-panel.js";
import { invitePanel } from "../site/invitation.js";
import { nameForm } from "../site/naming.js";
import { leaveFor, raceHeading } from "./parts.js";
import { standings } from "./standings.js";

/** @import {Link} from "#messages" */
/** @import {Seat} from "./seat.js" */

const BOT_AFTER_MS = 10_000;

/** @param {Seat} seat @param {Link} link */
export function lobby(seat, link) {
  const { race: code, variant, host } = seat.race;
  const quick = host === null;
  const players = standings(seat, { removable: true });
  const count = h("h2");
  const status = h("p", { role: "status" });
  const start = button(t("race.start"), () => seat.ask("start"), { class: "primary" });
  const join = button(t("race.hostPlays"), () => seat.ask("join"));
  const levels = BOT_LEVELS.map((level) =>
    button(t(`bot.${level}`), () => leaveFor(seat, `play/${variant}?ghost=bot&level=${level}`)),
  );
  const bots = h(
    "div",
    { class: "panel spread", hidden: true },
    h("p", {}, t("race.bot")),
    div("row", levels),
  );
  const leave = !seat.watchOnly && button(t("race.leave"), () => leaveFor(seat));
  const naming = seat.row && !seat.watchOnly && nameForm(seat.site, seat.renamed);
  let botTimer = 0;

  const update = () => {
    const { race, hosting } = seat;
    const alone = quick && race.players + race.hidden < 2;
    const words = t(
      `race.waiting.${quick ? (alone ? "alone" : "gathering") : hosting ? "host" : "guest"}`,
    );
    if (status.textContent !== words) fill(status, words);
    fill(count, t("site.players", { count: race.players }));
    players.update();
    start.hidden = !hosting;
    start.disabled = !(race.players + race.hidden);
    join.hidden = quick || seat.watchOnly || Boolean(seat.row);
    if (alone) botTimer ||= setTimeout(() => bots.removeAttribute("hidden"), BOT_AFTER_MS);
    else {
      clearTimeout(botTimer);
      botTimer = 0;
      bots.hidden = true;
    }
  };

  const text = t("race.inviteText", { variant: t(`variant.${variant}`) });
  const invite = invitePanel(link, text, t("race.code"), code);
  const waiting = h("section", { class: "panel stack entrants" }, count, naming, players.element);
  const projector =
    !quick && !seat.watchOnly && linkButton(t("race.projector"), `race/${code}?watch`, "small");
  if (projector) projector.target = "_blank";
  const element = div(
    `page lobby ${seat.watchOnly || !seat.row ? "projected" : ""}`,
    div("spread", raceHeading(seat.race), projector),
    div("panel spread lobby-bar", status, div("row", start, join, leave)),
    bots,
    div("columns", quick || seat.hosting || seat.watchOnly ? [invite, waiting] : [waiting, invite]),
    div("fine", commitmentLine(seat.race), h("p", {}, t("race.commitment.about"))),
  );
  return { element, update, destroy: () => clearTimeout(botTimer) };
}
