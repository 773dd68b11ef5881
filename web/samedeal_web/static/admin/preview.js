// A daily's deal and its solution, on the real table.

import { checkVariant } from "../games/index.js";
import { loadFamily } from "../games/load.js";
import { api, Refused } from "../lib/api.js";
import { isDate } from "../lib/dates.js";
import { agrees, div, fill, h, useStyles } from "../lib/dom.js";
import { linkButton } from "../lib/elements.js";
import { setTitle, t } from "../lib/i18n.js";
import { dealName, figure, heading } from "../screen/heading.js";
import { scrubber } from "../screen/scrubber.js";
import { actionName } from "../screen/words.js";
import { Table } from "../table/table.js";
import { monthOf } from "./calendar.js";
import { ABOUT_SKILL, skillText, unfairWarning } from "./skill.js";

/** @import {Visit} from "../lib/visit.js" */
/** @import {Preview} from "#messages" */

/** A mere link must not cost an admin their place on a board. */
function acceptsCost() {
  const cost = "Your own result will be left off this deal’s board. That cannot be taken back.";
  const body = h("p", { lang: "en" }, cost);
  return agrees("Preview a secret deal?", body, { label: "Preview" }, "Cancel");
}

/** @param {HTMLElement} main @param {Visit} visit */
export async function show(main, { site, query, signal }) {
  const [variant, date] = [checkVariant(site, query.get("preview")), query.get("date")];
  const dailies = isDate(date) ? (await monthOf(date)).dailies : [];
  const daily = dailies.find((each) => each.date === date && each.variant === variant);
  if (!daily) throw Refused.because("not_found", "no_daily");
  const back = `admin?${new URLSearchParams({ date: daily.date, variant })}`;
  if (daily.state !== "closed" && !daily.previewed && !(await acceptsCost()))
    return signal.aborted || location.replace(back);

  /** @type {Preview} */
  const { seed, difficulty, frames, skill, fair } = await api(
    "POST",
    `admin/daily/${variant}/${date}/preview`,
  );
  const [{ about, rules, layout }] = await Promise.all([loadFamily(variant), useStyles("replay")]);
  if (signal.aborted) return;
  setTitle("Preview");
  const table = new Table(layout);
  const score = figure("score");
  const controls = scrubber(frames.length, null, (at) => {
    const { action, ...frame } = frames[at];
    table.show(frame.table);
    score.set(frame.score);
    table.element.ariaLabel = action ? actionName(rules, action) : t("review.deal");
    return `${at}/${frames.length - 1} · ${table.element.ariaLabel}`;
  });
  table.element.role = "img";
  fill(
    main,
    div(
      `game felt replay ${about.family}`,
      heading(variant, dealName({ mode: "daily", date, difficulty }), score.element),
      div("stage", table.element),
      h(
        "section",
        { class: "review stack", "aria-label": "Solution" },
        controls.element,
        h("p", { class: "row", lang: "en" }, "Seed ", h("code", {}, seed)),
        h("p", { class: "row", lang: "en", title: ABOUT_SKILL }, `Skill ${skillText(skill)}`),
        unfairWarning({ fair }),
        h("div", { class: "row", lang: "en" }, linkButton("Back to the calendar", back, "small")),
      ),
    ),
  );
  controls.go(0);
}
