// What an organiser can do to a tournament.

import { dialog, div, fill, h, inform, p } from "../lib/dom.js";
import { chip } from "../lib/elements.js";
import { locale, t } from "../lib/i18n.js";
import { playerName } from "../lib/names.js";
import { momentOf, wallTime } from "../lib/zones.js";
import {
  attempt,
  button,
  confirmed,
  panel,
  readmitButton,
  removeButton,
  smallButton,
} from "../site/controls.js";
import { askName } from "../site/naming.js";
import { checked, startFault } from "./fields.js";
import { paging } from "./paging.js";
import { redrawn } from "./redrawn.js";
import { hasEnded, isLive } from "./schedule.js";
import { when } from "./words.js";

/** @import {Player} from "#messages" */
/** @import {Watch} from "./watch.js" */

// Time for every phone to hear of a start that is called now.
const COUNTDOWN_MS = 10_000;

/** @param {Watch} watch */
export function organiserPanel(watch) {
  const rename = () =>
    askName({
      title: t("organise.rename"),
      label: t("organise.name"),
      name: watch.tournament.name,
      save: (name) => watch.ask("PATCH", "", { name }),
    });
  const cancel = async () => {
    if (await confirmed(t("organise.cancel"), t("organise.cancel.about")))
      await watch.ask("POST", "/cancel");
  };
  const startNow = async () => {
    const about = `${t("organise.startNow.about")} ${newEnd(watch, watch.now() + COUNTDOWN_MS)}`;
    if (await confirmed(t("organise.startNow"), about))
      await watch.ask("PATCH", "", { starts_ms: Math.round(watch.now()) + COUNTDOWN_MS });
  };
  const read = () => watch.tournament.you?.organises && watch.tournament.status;
  const part = redrawn(div("stack"), read, (status) => {
    const [isAhead, isOn] = [status === "upcoming", !hasEnded(watch.tournament)];
    const tools = [
      isAhead && smallButton(t("organise.startNow"), startNow, "start"),
      isAhead && smallButton(t("organise.move"), () => moveStart(watch), "move"),
      smallButton(t("organise.rename"), rename, "rename"),
      isOn &&
        smallButton(
          t("organise.entrants"),
          () => inform(t("organise.entrants"), entrants.open()),
          "entrants",
        ),
      isOn && button(t("organise.cancel"), cancel, { class: "small danger", "data-key": "cancel" }),
    ];
    return status && panel(t("organise.tools"), div("row", tools));
  });
  const entrants = roster(watch);
  const update = () => {
    part.update();
    entrants.update();
  };
  return { element: part.element, update };
}

/** Whom a live round waits for, and for an organiser, a way to close it once that is nobody.
 * @param {Watch} watch */
export function earlyClose(watch) {
  const read = () => {
    const { tournament } = watch;
    const open = isLive(tournament) && tournament.rounds.find(({ state }) => state === "open");
    if (!open || !open.players) return null;
    return { round: open.round, count: open.waiting_for, organises: tournament.you?.organises };
  };
  return redrawn(div("row centred"), read, (facts) => {
    if (!facts) return null;
    const { round, count, organises } = facts;
    const close = () => watch.ask("POST", `/rounds/${round}/close`);
    return [
      h("p", {}, count ? t("tournament.waitingFor", { count }) : t("tournament.allFinished")),
      !count && organises && button(t("organise.close", { round }), close, { class: "gold" }),
    ];
  });
}

/** When it would end, if it began then. @param {Watch} watch @param {number} startsMs */
function newEnd({ tournament, now }, startsMs) {
  const endsMs = startsMs + tournament.ends_ms - tournament.starts_ms;
  return t("organise.newEnd", { time: when(endsMs, now()) });
}

/** @param {Watch} watch */
function moveStart(watch) {
  const value = wallTime(watch.tournament.starts_ms);
  const start = checked(t("organise.start"), h("input", { type: "datetime-local", value }));
  const end = h("p", { role: "status" }, newEnd(watch, watch.tournament.starts_ms));
  start.input.addEventListener("input", () => {
    const startsMs = momentOf(start.input.value);
    fill(end, !startFault(startsMs, watch.now()) && newEnd(watch, startsMs));
  });
  const run = () => {
    const starts_ms = momentOf(start.input.value);
    const save = () => watch.ask("PATCH", "", { starts_ms });
    return !start.blame(startFault(starts_ms, watch.now())) && attempt(save, start.blame);
  };
  return dialog({
    title: t("organise.move"),
    body: [start, p("fine", t("organise.move.about")), end],
    actions: [
      { label: t("cancel"), value: false },
      { label: t("save"), value: true, kind: "primary", run },
    ],
  });
}

/** The entrants, to remove one or let one back in. @param {Watch} watch */
function roster(watch) {
  /** @type {Player[]} */
  let entered = [];
  const { compare } = new Intl.Collator(locale, { numeric: true });
  const read = () => ({ entered, removed: watch.tournament.removed });
  const list = redrawn(h("ul", { class: "list roster" }), read, ({ entered, removed }) => {
    const among = [...removed, ...entered];
    if (!among.length) return h("li", { class: "muted" }, t("tournament.nobody"));
    return among.map((player, n) => {
      const ask = (/** @type {"PUT" | "DELETE"} */ method) =>
        watch.ask(method, `/removed/${player.id}`);
      const isOut = n < removed.length;
      const tool = isOut
        ? readmitButton(player, () => ask("DELETE"))
        : removeButton(player, t("organise.remove.about"), () => ask("PUT"));
      tool.dataset.key = player.id;
      return h(
        "li",
        {},
        playerName(player, among),
        isOut && chip(t("race.state.removed")),
        (isOut || player.id !== watch.site.me?.id) && tool,
      );
    });
  });
  const pager = paging(watch, 0, ({ standings }) => {
    entered = standings.map(({ player }) => player).sort((a, b) => compare(a.name, b.name));
    list.update();
  });
  const element = div("stack", list.element, pager.element);
  const open = () => {
    pager.update();
    return element;
  };
  return { open, update: () => element.isConnected && pager.update() };
}
