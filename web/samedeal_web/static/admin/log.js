// What admins and commands have changed, the latest first.

import { api } from "../lib/api.js";
import { fill, h, p } from "../lib/dom.js";
import { chip } from "../lib/elements.js";
import { formatMoment } from "../lib/i18n.js";
import { playerName } from "../lib/names.js";
import { button, panel } from "../site/controls.js";

/** @import {LogEntry, Player} from "#messages" */

export async function view() {
  const list = h("ol", { class: "records" });
  /** @type {LogEntry[]} */
  const shown = [];
  const load = async () => {
    /** @type {{entries: LogEntry[], more: boolean}} */
    const { entries, more } = await api("GET", `admin/log?offset=${shown.length}`);
    shown.push(...entries);
    const players = shown.flatMap(({ by, player }) => [by, player]).filter((each) => each !== null);
    const among = [...new Map(players.map((each) => [each.id, each])).values()];
    fill(
      list,
      shown.map((entry) => row(entry, among)),
    );
    older.hidden = !more;
  };
  const older = button("Show older", load);
  await load();
  return panel("Log", list, older);
}

/** @param {string} text */
const shortened = (text) => h("bdi", {}, text.replace(/^([0-9a-f]{12})[0-9a-f]{52}$/, "$1…"));

/** @param {LogEntry} entry @param {Player[]} among */
function row({ at_ms, by, action, subject, player, before, after }, among) {
  const about = player
    ? h("a", { href: `admin?view=players&text=${player.id}` }, playerName(player, among))
    : action.startsWith("tournament.")
      ? h("a", { href: `tournaments/${subject}` }, subject)
      : subject;
  return h(
    "li",
    {},
    h(
      "div",
      {},
      p("chips", chip(action), h("b", {}, about)),
      h("p", {}, shortened(before), before && after && " → ", shortened(after)),
    ),
    p("fine", by ? playerName(by, among) : "Command line", ` · ${formatMoment(at_ms)}`),
  );
}
