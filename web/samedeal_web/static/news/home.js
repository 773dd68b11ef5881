// The lines on the home page: the player's news, and the duels that wait for their move.

import { loadDuels, toPlay } from "../duel/lists.js";
import { api, unlessRefused } from "../lib/api.js";
import { div, fill, h, keepingFocus } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { icon } from "../site/icons.js";
import { followNews, markSeen } from "./feed.js";
import { duelLine, lineOf } from "./lines.js";

/** @import {NewsItem, Site} from "#messages" */
/** @import {Line} from "./lines.js" */

const CHALLENGE_MS = 86_400_000;
const LINES_IN_VIEW = 3;

/** @param {NewsItem} item */
const keyOf = ({ kind, subject }) => `${kind} ${subject}`;

/** It needs a player, and the texts of "duels".
 * @param {Site} site @param {AbortSignal} signal */
export async function homeNews(site, signal) {
  const [list, folded] = [h("ul"), h("ul")];
  const more = h("details", {}, h("summary", {}, t("news.more")), folded);
  const element = h(
    "section",
    { class: "calls", "aria-label": t("news.title"), hidden: true },
    list,
    more,
  );
  /** What came as new stays for as long as the page does. */
  const shown = new Set();
  let [turn, drawn] = [0, ""];

  /** A challenge can be answered for a day, whether or not it has been seen. @param {NewsItem} item */
  const matters = (item) =>
    shown.has(keyOf(item)) ||
    (item.kind === "challenge" && site.now_ms < item.at_ms + CHALLENGE_MS);

  /** False if a later call has taken over. @param {NewsItem[]} items */
  async function draw(items) {
    const mine = ++turn;
    for (const item of items) if (!item.seen) shown.add(keyOf(item));
    const fresh = items.filter(matters).map((item) => ({ ...item, seen: !shown.has(keyOf(item)) }));
    const [{ duels }, news] = await Promise.all([
      loadDuels(false),
      Promise.all(fresh.map((item) => lineOf(site, item))),
    ]);
    if (mine !== turn || signal.aborted) return false;
    const moves = toPlay(site, duels);
    const lines = [
      ...news.flatMap((line) => line ?? []),
      ...moves.map((one) => duelLine(site, one)),
    ];
    const rows = lines.filter((line, n) => lines.findIndex(({ href }) => href === line.href) === n);
    keepingFocus(() => {
      fill(list, rows.slice(0, LINES_IN_VIEW).map(row));
      fill(folded, rows.slice(LINES_IN_VIEW).map(row));
    });
    more.hidden = rows.length <= LINES_IN_VIEW;
    element.hidden = !rows.length;
    drawn = items.map(keyOf).join();
    return true;
  }

  // Before the page is shown, or the deals would jump from under a finger.
  await unlessRefused(api("GET", "me/news").then(({ items }) => draw(items)));
  followNews(signal, async (items, isPush) => {
    if (isPush && items.map(keyOf).join() === drawn) return; // they have only been marked as seen
    if (await unlessRefused(draw(items))) await markSeen(items);
  });
  return element;
}

/** @param {Line} line */
function row({ href, title, detail }) {
  const words = div("", h("b", {}, title), detail && h("small", {}, detail));
  return h("li", {}, h("a", { href, "data-key": `news ${href}` }, words, icon("forward")));
}
