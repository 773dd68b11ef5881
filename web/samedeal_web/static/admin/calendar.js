// A month of past and coming dailies, beside the chosen day.

import { offered } from "../games/index.js";
import { api } from "../lib/api.js";
import { isDate, stepMonth } from "../lib/dates.js";
import { div, fill, h, keepingFocus, p, span } from "../lib/dom.js";
import { gameOptions, select } from "../lib/elements.js";
import { formatDate, formatPercent, t } from "../lib/i18n.js";
import { monthButton, monthGrid } from "../site/month.js";
import { dayPanels } from "./day.js";
import { filesPanel } from "./files.js";
import { counted } from "./parts.js";
import { ABOUT_SKILL, skillText } from "./skill.js";

/** @import {Visit} from "../lib/visit.js" */
/** @import {PlannedMonth, PlannedDaily} from "#messages" */

/** @param {string} [date] @returns {Promise<PlannedMonth>} */
export function monthOf(date = "") {
  return api("GET", `admin/calendar?month=${date.slice(0, 7)}`);
}

/** @param {Visit} visit */
export async function view({ site, query }) {
  const asked = query.get("date");
  let month = await monthOf(isDate(asked) ? asked : "");
  let date = isDate(asked) ? asked : month.today;
  let variant = offered(site).find((each) => each === query.get("variant")) ?? offered(site)[0];

  const title = h("h2", { "aria-live": "polite" });
  const days = div("planner");
  const chosen = div("stack");
  const draw = () =>
    keepingFocus(() => {
      history.replaceState(null, "", `admin?${new URLSearchParams({ date, variant })}`);
      fill(title, formatDate(date, { month: "long", year: "numeric" }));
      fill(days, cells(month, variant, date, choose));
      fill(chosen, dayPanels(month, date, variant, reload));
    });
  const load = async (/** @type {string} */ wanted) => {
    month = await monthOf(wanted);
    date = wanted;
    draw();
  };
  const reload = () => load(date);
  const choose = (/** @type {string} */ wanted) => {
    date = wanted;
    draw();
    chosen.firstElementChild?.scrollIntoView({ block: "nearest" });
  };
  const turn = (/** @type {1 | -1} */ step) => {
    const next = stepMonth(month.month, step);
    return load(month.today.startsWith(next) ? month.today : `${next}-01`);
  };
  const legend = ["easy", "medium", "hard"].map((difficulty) =>
    h("span", { "data-difficulty": difficulty }, pips(), t(`difficulty.${difficulty}`)),
  );
  draw();
  return div(
    "desk stack",
    h(
      "section",
      { class: "panel stack" },
      month.warning && h("p", { class: "problem", role: "alert" }, month.warning),
      div(
        "stepper",
        monthButton(-1, "Month before", turn),
        title,
        monthButton(1, "Month after", turn),
      ),
      select("Game", gameOptions(site), variant, (wanted) => {
        variant = wanted;
        draw();
      }),
      days,
      p("key fine", legend, h("span", {}, "Figures: skill, then players and win rate")),
      p("fine", `${ABOUT_SKILL} A ! marks a deal that good play loses.`),
    ),
    div("stack", chosen, filesPanel(reload)),
  );
}

const pips = () => span("pips", h("i"), h("i"), h("i"));

/** @param {PlannedMonth} month @param {string} variant @param {string} chosen
 * @param {(date: string) => void} choose */
function cells({ month, today, dailies, void: voided }, variant, chosen, choose) {
  return monthGrid(month, "short", (date) => {
    if (!date.startsWith(month)) return h("span");
    const daily = dailies.find((each) => each.date === date && each.variant === variant);
    const isVoid = daily ? daily.void : voided.includes(date);
    const played = daily && daily.players > 0;
    return h(
      "button",
      {
        type: "button",
        "data-key": date,
        "data-difficulty": daily?.difficulty,
        "data-void": isVoid,
        "aria-pressed": `${date === chosen}`,
        "aria-current": date === today && "date",
        onclick: () => choose(date),
      },
      h("b", {}, Number(date.slice(8))),
      daily && pips(),
      daily &&
        h(
          "em",
          { "aria-hidden": "true", class: daily.fair === false && "problem" },
          skillText(daily.skill),
          daily.fair === false && "!",
        ),
      span("unseen", summary(daily, isVoid)),
      played && h("small", { "aria-hidden": "true" }, compact.format(daily.players)),
      played && h("small", { "aria-hidden": "true" }, formatPercent(daily.wins / daily.players)),
    );
  });
}

const compact = new Intl.NumberFormat("en", { notation: "compact" });

/** @param {PlannedDaily | undefined} daily @param {boolean} isVoid */
function summary(daily, isVoid) {
  const facts = [
    daily ? daily.difficulty : "no deal",
    daily && daily.skill !== null && `skill ${skillText(daily.skill)}`,
    daily?.fair === false && "good play loses it",
    daily?.players && `${counted(daily.players, "player")}, ${daily.wins} won`,
    isVoid && "void",
  ];
  return facts.filter(Boolean).join(", ");
}
