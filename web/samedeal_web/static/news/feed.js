// The player's news as it comes, and the badge that counts it.

import { api, unlessRefused } from "../lib/api.js";
import { onOpen, onPush, request } from "../lib/socket.js";
import { showBadge } from "../site/frame.js";

/** @import {News, NewsItem} from "#messages" */

/** The end of a race is no news to those who were in it. @param {NewsItem} item */
export const isUnread = ({ seen, kind }) => !seen && kind !== "race_over";

/** It needs a player. A tab that nobody looks at hears when they come back.
 * @param {AbortSignal} signal @param {(items: NewsItem[], isPush: boolean) => unknown} hear */
export function followNews(signal, hear) {
  /** @param {News | undefined} news */
  function pass(news) {
    if (!news || signal.aborted || document.hidden) return;
    showBadge(news.items.filter(isUnread).length);
    hear(news.items, news.id === undefined);
  }
  const ask = () => unlessRefused(request({ type: "news.watch" })).then(pass);
  onPush("news", pass, signal);
  onOpen(ask, signal);
  document.addEventListener("visibilitychange", () => document.hidden || ask(), { signal });
  ask();
}

/** @param {NewsItem[]} items The latest first. */
export async function markSeen(items) {
  const latest = items.find(({ seen }) => !seen);
  if (!latest) return;
  showBadge(0);
  await unlessRefused(api("POST", "me/news/seen", { until_ms: latest.at_ms }));
}
