// A group's page: its boards, its members and its invitation, each as it is now.

import { checkVariant, offered } from "../games/index.js";
import { api, Refused, unlessRefused } from "../lib/api.js";
import { liveBoard } from "../lib/board.js";
import { followDay } from "../lib/days.js";
import { div, fill, h, keepingFocus, p, toast, useStyles } from "../lib/dom.js";
import { link, linkButton } from "../lib/elements.js";
import { formatDate, t, useTexts } from "../lib/i18n.js";
import { renewable } from "../lib/lifetime.js";
import { isolated } from "../lib/names.js";
import { button, confirmed, onReturn, panel, smallButton, tabs } from "../site/controls.js";
import { heading } from "../site/frame.js";
import { invitation } from "../site/invitation.js";
import { askName, nameForm } from "../site/naming.js";
import { groupTournaments } from "../tournament/lists.js";
import { championsPanel } from "./champions.js";
import { csvButton } from "./files.js";
import { isOwner, membersPanel } from "./members.js";
import { followGroup, openGroup } from "./membership.js";
import { monthPanel } from "./month.js";
import { showWebhook } from "./webhook.js";

/** @import {Group, Today} from "#messages" */
/** @import {Visit} from "../lib/visit.js" */

/** @param {HTMLElement} main @param {Visit} visit */
export async function showGroup(main, visit) {
  const { site, params, query, signal } = visit;
  const { me } = site;
  if (!me) throw Refused.because("forbidden", "signed_out");
  const variant = checkVariant(site, query.get("variant") ?? offered(site)[0]);
  /** @type {[Group | null, Today, unknown, unknown]} */
  const [first, today] = await Promise.all([
    openGroup(main, params[0], signal),
    api("GET", "today"),
    useTexts("board"),
    useStyles("board", "groups"),
  ]);
  if (!first || signal.aborted) return;

  const boards = groupBoards(visit, first.id, variant, today);
  const [top, invite, members] = [div("spread"), h("div"), h("div")];
  const [warning, webhook] = [h("div", { role: "status" }), h("div")];
  const whileOwner = renewable(signal);
  /** Only what has changed, since the rest may be in use. @param {Group} group @param {Group} [before] */
  const draw = (group, before) => {
    const changed = (/** @type {(keyof Group)[]} */ ...fields) =>
      fields.some((field) => JSON.stringify(group[field]) !== JSON.stringify(before?.[field]));
    const owns = isOwner(group, me);
    const newRole = owns !== (before && isOwner(before, me));
    if (newRole || changed("name")) fill(top, titleBar(group, owns, look));
    if (newRole || changed("name", "invite")) fill(invite, invitePanel(group, owns, look));
    if (changed("members", "owner", "second_owner")) {
      keepingFocus(() => fill(members, membersPanel(group, me, look)), members);
    }
    if (newRole) {
      const life = whileOwner();
      for (const part of [warning, webhook]) fill(part);
      if (owns) showWebhook(group.id, { element: webhook, warning }, life);
    }
    if (!before) return;
    if (changed("members")) boards.refresh();
    if (changed("owner") && group.owner === me.id) toast(t("groups.nowOwner"));
    else if (newRole) toast(t(owns ? "groups.second.now" : "groups.second.noLonger"));
  };
  let shown = first;
  const look = followGroup(first, visit, (group) => {
    draw(group, shown);
    shown = group;
  });
  draw(first);
  const tournaments = await unlessRefused(groupTournaments(first.id, signal));
  if (signal.aborted) return;

  const naming = nameForm(site, visit.again);
  const games = offered(site).map((each) => ({
    text: t(`variant.${each}`),
    href: `groups/${first.id}?variant=${each}`,
    current: each === variant,
  }));
  fill(
    main,
    div(
      "page group",
      top,
      warning,
      naming && div("panel", naming),
      tournaments?.current,
      tabs(t("label.game"), games),
      boards.elements,
      tournaments?.past,
      div("columns", div("stack", invite, webhook), members),
    ),
  );
}

/** @param {Group} group @param {boolean} owns @param {() => Promise<unknown>} look */
function titleBar({ id, name }, owns, look) {
  const title = heading(name);
  title.dir = "auto";
  const save = (/** @type {string} */ text) => api("PATCH", `groups/${id}`, { name: text });
  const rename = () =>
    askName({ title: t("groups.rename"), label: t("groups.name"), name, save }).then(look);
  return [title, owns && smallButton(t("groups.rename"), rename)];
}

/** Today's, this week's and the months', across midnight too.
 * @param {Visit} visit @param {string} group @param {string} variant @param {Today} today */
function groupBoards(visit, group, variant, today) {
  const { site, signal } = visit;
  const of = { group, variant };
  const month = monthPanel(visit, of, today.date);
  const champions = championsPanel(of, month.show);
  const element = div("columns even");
  const renew = renewable(signal);
  const whole = `boards?variant=${variant}&group=${group}`;
  const wholeWeek = `${whole}&period=week`;
  /** @type {ReturnType<typeof liveBoard>[]} */
  let boards = [];
  const draw = (/** @type {Today} */ { date }) => {
    const common = { site, signal: renew(), variant, date, group };
    boards = [
      liveBoard({ ...common, whole, onDrawn: month.refresh }),
      liveBoard({ ...common, period: "week", whole: wholeWeek }),
    ];
    const day = formatDate(date, { weekday: "long", day: "numeric", month: "long" });
    const play = linkButton(t("groups.play"), `daily/${variant}?group=${group}`, "primary");
    fill(
      element,
      h(
        "section",
        { class: "panel stack" },
        div("spread", h("h2", {}, t("groups.today")), p("fine", day)),
        play,
        boards[0],
        div(
          "panel-foot",
          link(t("groups.pastDays"), whole),
          csvButton(of, "day", () => date),
        ),
      ),
      panel(
        t("groups.week"),
        boards[1],
        div(
          "panel-foot",
          link(t("groups.pastWeeks"), wholeWeek),
          csvButton(of, "week", () => date),
        ),
      ),
    );
  };
  draw(today);
  const turn = (/** @type {Today} */ now) => {
    draw(now);
    month.setDate(now.date);
    champions.look();
  };
  followDay(signal, turn, { today, site });
  onReturn(() => Promise.all([month.look(), champions.look()]), signal);
  return {
    elements: [element, div("columns", month.element, champions.element)],
    refresh: () => [...boards, month].map((table) => table.refresh()),
  };
}

/** @param {Group} group @param {boolean} owns @param {() => Promise<unknown>} look */
function invitePanel(group, owns, look) {
  const replace = async () => {
    if (!(await confirmed(t("groups.replace"), t("groups.replace.about")))) return;
    await api("POST", `groups/${group.id}/invite`);
    await look();
  };
  return panel(
    t("groups.invite"),
    invitation(group.invite, t("groups.inviteText", { name: isolated(group) })),
    owns && button(t("groups.replace"), replace, { class: "quiet" }),
  );
}
