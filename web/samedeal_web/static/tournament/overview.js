// A tournament's own page: before its start, between rounds, and ever after.

import { div, h, p } from "../lib/dom.js";
import { link, linkButton } from "../lib/elements.js";
import { t } from "../lib/i18n.js";
import { isolated } from "../lib/names.js";
import { confirmed, smallButton } from "../site/controls.js";
import { download } from "../site/download.js";
import { invitePanel } from "../site/invitation.js";
import { nameForm } from "../site/naming.js";
import { crossTable } from "./cross-table.js";
import { earlyClose, organiserPanel } from "./organiser.js";
import { prompt } from "./prompt.js";
import { redrawn, together } from "./redrawn.js";
import { roundList } from "./rounds.js";
import { hasEnded } from "./schedule.js";
import { finale, timer, titling } from "./status.js";

/** @import {Link} from "#messages" */
/** @import {Dealer} from "./dealer.js" */
/** @import {Watch} from "./watch.js" */

// Below this, a phone shows an organiser the invitation first.
const FEW_ENTRANTS = 10;

/** @param {Watch} watch @param {Dealer} dealer @param {Link} address @param {HTMLElement} [admin] */
export function overview(watch, dealer, address, admin) {
  const { site } = watch;
  const top = [
    titling(watch),
    finale(watch, () => site.me),
    timer(watch),
    prompt(watch, dealer),
    earlyClose(watch),
  ];
  const naming = redrawn(
    div("stack"),
    () => Boolean(watch.tournament.you?.standing && !site.me?.named),
    (isUnnamed) =>
      isUnnamed &&
      div(
        "panel",
        nameForm(site, () => watch.refresh()),
      ),
  );
  const invite = redrawn(
    div("stack"),
    () => !hasEnded(watch.tournament) && watch.tournament.name,
    (name) =>
      name &&
      invitePanel(address, t("tournament.inviteText", { name }), t("tournament.code"), watch.code),
  );
  const wide = [naming, crossTable(watch), roundList(watch, dealer)];
  const narrow = [organiserPanel(watch), invite, extras(watch)];
  const elements = (/** @type {{element: HTMLElement}[]} */ parts) =>
    parts.map(({ element }) => element);
  const element = div(
    "tournament",
    h("section", { class: "finish stack baize" }, elements(top)),
    div("page", div("stack", elements(wide)), div("stack", elements(narrow), admin)),
  );
  const updateParts = together(...top, ...wide, ...narrow);
  const update = () => {
    const { you, entrants } = watch.tournament;
    element.classList.toggle("inviting", Boolean(you?.organises) && entrants < FEW_ENTRANTS);
    updateParts();
  };
  return { element, update };
}

/** Whose it is, its files, and the way out. @param {Watch} watch */
function extras(watch) {
  const { code } = watch;
  const read = () => {
    const { organiser, group, status, you } = watch.tournament;
    const isOn = !hasEnded(watch.tournament);
    return {
      organiser,
      group,
      isOn,
      hasResults: status !== "upcoming",
      isIn: isOn && you?.entered,
    };
  };
  /** @param {string} label @param {string} file */
  const saver = (label, file) => {
    const name = file.replace(/^\w+/, `tournament-${code}`);
    return smallButton(label, () => download("GET", `tournaments/${code}/${file}`, name), file);
  };
  const leave = async () => {
    if (await confirmed(t("tournament.leave"), t("tournament.leave.about"), t("race.leave")))
      await watch.ask("POST", "/leave");
  };
  const projector = linkButton(t("race.projector"), `tournaments/${code}?watch`, "small");
  projector.target = "_blank";
  return redrawn(div("panel stack"), read, ({ organiser, group, isOn, hasResults, isIn }) => [
    p(
      "muted credit",
      t("tournament.organiser", { name: isolated(organiser) }),
      group?.name && [" · ", link(isolated(group), `groups/${group.id}`)],
    ),
    div(
      "row",
      isOn && saver(t("tournament.calendar"), "calendar.ics"),
      hasResults && saver(t("race.csv"), "results.csv"),
      projector,
      isIn && smallButton(t("tournament.leave"), leave, "leave"),
    ),
  ]);
}
