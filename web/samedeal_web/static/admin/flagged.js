// The results that ask for a look: those that were too fast, and players who are too lucky.

import { api } from "../lib/api.js";
import { isDate } from "../lib/dates.js";
import { div, fill, h, keepingFocus, p } from "../lib/dom.js";
import { chip, field } from "../lib/elements.js";
import { formatClock, formatDate, formatSigned, t } from "../lib/i18n.js";
import { playerName } from "../lib/names.js";
import { attempt, panel, smallButton } from "../site/controls.js";
import { counted, record, toggle } from "./parts.js";

/** @import {Account, Flagged, Lucky, Player} from "#messages" */
/** @typedef {{player: Player, key: string, details: string[], evidence?: HTMLElement}} Suspect */

/** @param {Flagged} result @returns {Suspect} */
const tooFast = ({ player, game, variant, score, ms, move_ms }) => ({
  player,
  key: game,
  details: [
    `${t(`variant.${variant}`)}: ${score} in ${formatClock(ms)}`,
    `${move_ms} ms a scoring move`,
  ],
});

/** @param {Lucky} lucky @returns {Suspect} */
function tooLucky({ player, variant, games }) {
  const beyond = games.reduce((sum, { luck, usual }) => sum + luck - usual, 0);
  /** @param {"th" | "td"} tag @param {string[]} cells */
  const row = (tag, cells) =>
    h(
      "tr",
      {},
      cells.map((cell) => h(tag, {}, cell)),
    );
  const rows = games.map(({ date, score, won, luck, usual, copied }) =>
    row("td", [
      formatDate(date, { day: "numeric", month: "short" }),
      won ? `${score}, won` : `${score}`,
      formatSigned(luck),
      formatSigned(usual),
      copied ? "yes" : "no",
    ]),
  );
  const head = h("thead", {}, row("th", ["Day", "Score", "Luck", "Usual luck", "Solver’s line"]));
  const copies = games.filter((game) => game.copied).length;
  const luckier = `${counted(Math.round(beyond), "point")} luckier than good play`;
  const summary = [
    counted(games.length, "daily", "dailies"),
    ...(beyond >= 1 ? [luckier] : []),
    ...(copies ? [`${copies} on the solver’s line`] : []),
  ].join(", ");
  return {
    player,
    key: `${player.id} ${variant}`,
    details: [`${t(`variant.${variant}`)}: ${summary}`],
    evidence: h("table", { class: "evidence" }, head, h("tbody", {}, rows)),
  };
}

/** Each `route` answers with a list of the same name. */
const KINDS = [
  {
    route: "flagged",
    title: "Too fast",
    about: "Faster than a person can play.",
    noun: "result",
    read: tooFast,
  },
  {
    route: "lucky",
    title: "Too lucky",
    about:
      "Hidden cards favoured them more than chance allows, or they played the solver’s own moves, " +
      "as if they had seen the deals with another account. Luck is in points, beside what good " +
      "play gets on the same deal.",
    noun: "player",
    read: tooLucky,
  },
];

/**
 * A result that is hidden stays in the list, so that it can be shown again.
 * @param {string | null} asked The date.
 * @param {(id: string) => unknown} lookUp
 * @param {() => unknown} onChange
 */
export function flaggedPanel(asked, lookUp, onChange) {
  const lists = KINDS.map((kind) => ({
    ...kind,
    suspects: /** @type {Suspect[]} */ ([]),
    count: h("p", { role: "status", tabindex: -1 }),
    element: h("ul", { class: "records" }),
  }));
  /** Those that have changed since the lists were read. @type {Map<string, Account>} */
  const accounts = new Map();
  let loads = 0;
  /** @type {HTMLInputElement} */
  const day = h("input", { type: "date", onchange: () => isDate(day.value) && load(day.value) });
  const draw = () =>
    keepingFocus(() => {
      for (const { element, suspects } of lists) fill(element, suspects.map(row));
    });
  const update = (/** @type {Account} */ account) => {
    accounts.set(account.id, account);
    draw();
  };
  /** @param {string} id @param {boolean} hidden */
  const setHidden = (id, hidden) =>
    api("PATCH", `admin/players/${id}`, { hidden }).finally(async () => {
      update(await api("GET", `admin/players/${id}`));
      await onChange();
    });
  /** @param {Suspect} suspect */
  const row = ({ player, key, details, evidence }) => {
    const account = accounts.get(player.id);
    const hidden = Boolean(account?.hidden);
    const among = lists.flatMap(({ suspects }) => suspects.map((each) => each.player));
    return h(
      "li",
      {},
      record(playerName(account ?? player, among), hidden && chip("Hidden", "bad"), ...details),
      evidence,
      div(
        "row",
        smallButton("Look up", () => lookUp(player.id)),
        toggle(hidden ? "Unhide player" : "Hide player", key, () => setHidden(player.id, !hidden)),
      ),
    );
  };
  /** @param {(typeof lists)[number]} list @param {string} wanted */
  function replay(list, wanted) {
    const turn = loads;
    if (list.count.contains(document.activeElement)) list.count.focus();
    fill(list.count, "Replaying the day’s games…");
    const read = async () => {
      const answer = await api("GET", `admin/days/${wanted}/${list.route}`);
      if (turn !== loads) return;
      day.value ||= answer.date;
      list.suspects = answer[list.route].map(list.read);
      const { length } = list.suspects;
      fill(list.count, length ? `${counted(length, list.noun)} flagged.` : "None.");
      draw();
    };
    return attempt(read, (problem) => turn === loads && fill(list.count, problem));
  }
  /** @param {string} wanted */
  function load(wanted) {
    loads++;
    accounts.clear();
    const [fast, lucky] = lists;
    for (const list of lists) list.suspects = [];
    draw();
    replay(fast, wanted);
    // It can take the solver minutes, so it waits to be asked.
    fill(
      lucky.count,
      smallButton("Measure luck", () => replay(lucky, wanted)),
    );
  }
  load(isDate(asked) ? asked : "today");
  const element = panel(
    "Flagged results",
    p("fine", "A flag is a reason to look, not proof. It changes nothing by itself."),
    field("Day", day),
    lists.map(({ title, about, count, element }) =>
      h(
        "section",
        { class: "stack flags", "aria-label": title },
        h("h3", {}, title),
        p("fine", about),
        count,
        element,
      ),
    ),
  );
  return { element, update };
}
