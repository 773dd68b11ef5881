// The boards of a day or a week. Every view has its own address.

import { checkVariant, offered } from "../games/index.js";
import { followGroup, openGroup } from "../groups/membership.js";
import { api } from "../lib/api.js";
import { liveBoard } from "../lib/board.js";
import { addDays, isDate, monday } from "../lib/dates.js";
import { followDay, stateOf } from "../lib/days.js";
import { div, fill, h, p } from "../lib/dom.js";
import { chip, link, linkButton, parChip } from "../lib/elements.js";
import { formatDate, t, useTexts } from "../lib/i18n.js";
import { renewable } from "../lib/lifetime.js";
import { attempt, tabs } from "../site/controls.js";
import { heading } from "../site/frame.js";
import { icon } from "../site/icons.js";
import { pager } from "../site/pager.js";

/** @import {Board, Calendar, Daily, Group, Site, Today} from "#messages" */
/** @import {Visit} from "../lib/visit.js" */
/**
 * @typedef {{variant: string, date: string, period: "day" | "week", group: string | null,
 *   around: boolean, offset: number}} View
 */

/** @param {HTMLElement} main @param {Visit} visit */
export async function show(main, visit) {
  const { site, query, signal } = visit;
  const variant = checkVariant(site, query.get("variant") ?? offered(site)[0]);
  const asked = query.get("date");
  const groupId = query.get("group") || null;
  /** @type {[Today, Group | null, unknown]} */
  const [today, group] = await Promise.all([
    api("GET", "today"),
    groupId ? openGroup(main, groupId, signal) : null,
    useTexts("board"),
  ]);
  if (groupId && !group) return;
  /** @type {View} */
  const view = {
    variant,
    date: isDate(asked) && asked < today.date ? asked : today.date,
    period: query.get("period") === "week" ? "week" : "day",
    group: groupId,
    around: query.has("around"),
    offset: Math.max(0, Number.parseInt(query.get("offset") ?? "", 10) || 0),
  };
  const daily = await dailyOf(view, today);
  if (signal.aborted) return;

  const panel = h("section", { class: "panel stack" });
  const renew = renewable(signal);
  const onDrawn = view.around ? scrollToMine(panel) : undefined;
  /** @type {ReturnType<typeof liveBoard> | undefined} */
  let board;
  /** The page stays with its day, and leads on to the new one.
   * @param {Today} now @param {Daily | undefined} deal */
  const draw = (now, deal) => {
    const date = lastDay(view, now.date);
    const state = deal?.state ?? stateOf(date, now);
    const footer = (/** @type {Board} */ shown) =>
      pager(shown, (offset) => address(view, { around: false, offset }));
    const options = { ...view, site, signal: renew(), date, footer, onDrawn };
    board =
      view.period === "week" || deal
        ? liveBoard({ ...options, closed: state === "closed" })
        : undefined;
    const none = t(date === now.date ? "error.deal_not_ready" : "error.no_daily");
    fill(
      panel,
      dateBar(view, now.date),
      board && h("p", { class: "chips centred", role: "status" }, facts(state, deal)),
      date < now.date && p("centred", wayToToday(view, now.date)),
      board ?? p("muted centred", none),
      deal && waysToDeal(view, deal),
    );
  };
  draw(today, daily);
  const redraw = async (/** @type {Today} */ now) => {
    const drawn = await attempt(
      async () => draw(now, await dailyOf(view, now)),
      () => {},
    );
    if (!drawn && !signal.aborted) await visit.again();
  };
  followDay(signal, redraw, { today, site });

  const groupName = h("bdi", {}, group?.name);
  if (group) {
    followGroup(group, visit, ({ name }) => {
      fill(groupName, name);
      board?.refresh();
    });
  }
  const back = group && h("a", { class: "group-link", href: `groups/${group.id}` }, groupName);
  const top = div("spread", heading(t("board.title")), back);
  fill(main, div("page medium", top, filters(site, view), panel));
}

/** A week has none. @param {View} view @param {Today} today */
async function dailyOf({ variant, date, period }, today) {
  if (period === "week") return undefined;
  /** @type {Today | Calendar} */
  const { dailies } =
    date === today.date ? today : await api("GET", `calendar?month=${date.slice(0, 7)}`);
  return dailies.find((daily) => daily.variant === variant && daily.date === date);
}

/** Any day of a week leads to its board, but the latest is the one whose moves are pushed.
 * @param {Pick<View, "date" | "period">} view @param {string} today */
function lastDay({ date, period }, today) {
  const last = period === "week" ? addDays(monday(date), 6) : date;
  return last < today ? last : today;
}

/** Once only: later changes must not move the page under the reader. @param {HTMLElement} panel */
function scrollToMine(panel) {
  let done = false;
  return () => {
    if (!done) panel.querySelector(".mine")?.scrollIntoView({ block: "center" });
    done = true;
  };
}

/** @param {View} view @param {Partial<View>} changes */
function address(view, changes) {
  const fields = Object.entries({ ...view, offset: 0, ...changes }).filter(([, value]) => value);
  return `boards?${new URLSearchParams(fields.map(([name, value]) => [name, `${value}`]))}`;
}

/** @param {Site} site @param {View} view */
function filters(site, view) {
  /** @template {keyof View} Name @param {Name} name @param {View[Name]} value @param {string} text */
  const tab = (name, value, text) => ({
    text,
    href: address(view, { [name]: value }),
    current: view[name] === value,
  });
  const games = offered(site).map((variant) => tab("variant", variant, t(`variant.${variant}`)));
  return [
    tabs(t("label.game"), games),
    div(
      "spread",
      tabs(t("board.period"), [
        tab("period", "day", t("board.day")),
        tab("period", "week", t("board.week")),
      ]),
      site.me &&
        tabs(t("board.rows"), [
          tab("around", false, t("board.top")),
          tab("around", true, t("board.around")),
        ]),
    ),
  ];
}

/** @param {View} view @param {string} today */
function dateBar(view, today) {
  const week = view.period === "week";
  const first = week ? monday(view.date) : view.date;
  const after = addDays(first, week ? 7 : 1);
  /** @param {string} date @param {"back" | "forward"} way @param {string} label */
  const step = (date, way, label) => {
    const href = address(view, { date: lastDay({ ...view, date }, today) });
    return h("a", { class: "button round", href, "aria-label": label }, icon(way));
  };
  const title = week
    ? t("board.weekOf", { date: formatDate(first, { day: "numeric", month: "long" }) })
    : formatDate(first);
  return div(
    "stepper",
    step(addDays(first, -1), "back", t("board.earlier")),
    h("h2", {}, title),
    after <= today && step(after, "forward", t("board.later")),
  );
}

/** @param {Daily["state"]} state @param {Daily} [daily] */
function facts(state, daily) {
  return [
    daily?.void ? chip(t("board.state.void")) : chip(t(`board.state.${state}`), "good"),
    daily?.difficulty && chip(t(`difficulty.${daily.difficulty}`)),
    daily && parChip(daily),
  ];
}

/** @param {View} view @param {string} today */
function wayToToday(view, today) {
  return link(t(`board.current.${view.period}`), address(view, { date: today }));
}

/** @param {View} view @param {Daily} daily */
function waysToDeal({ variant, date, group }, { state }) {
  const play = `daily/${variant}?date=${date}${group ? `&group=${group}` : ""}`;
  return [
    state !== "closed" && p("fine centred", t("board.replaysLater")),
    div(
      "row centred",
      linkButton(t("board.play"), play, "primary"),
      linkButton(t("site.check"), `check/${variant}?date=${date}`),
    ),
  ];
}
