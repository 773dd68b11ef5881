// A duel's page: the table while the reader plays a round, and otherwise how it stands.

import { loadFamily } from "../games/load.js";
import { useStyles } from "../lib/dom.js";
import { useTexts } from "../lib/i18n.js";
import { followNews, isUnread, markSeen } from "../news/feed.js";
import { attempt } from "../site/controls.js";
import { problemPage } from "../site/problem.js";
import { Dealer } from "../tournament/dealer.js";
import { switcher } from "../tournament/switcher.js";
import { overview } from "./overview.js";
import { playing } from "./playing.js";

/** @import {Watch} from "../tournament/watch.js" */

const PRESS_MS = 60_000;

/** @param {HTMLElement} main @param {Watch} watch @param {URLSearchParams} query */
export async function showDuel(main, watch, query) {
  const { site, signal, code, tournament } = watch;
  const isToPlay = Boolean(tournament.duel?.next_round);
  await Promise.all([
    useTexts("duels"),
    useStyles("ghost", "duel"),
    isToPlay && loadFamily(tournament.rounds[0].variant),
  ]);
  if (signal.aborted) return;
  history.replaceState(null, "", `tournaments/${code}`);
  const dealer = new Dealer(watch, { resumes: true });
  // The press that led here was for the first round only, and an old address is no press.
  const isPressed = Math.abs(Date.now() - Number(query.get("pressed"))) < PRESS_MS;
  if (isPressed && isToPlay && !tournament.you?.games[0]) await attempt(() => dealer.deal(1));

  const show = switcher(main, signal);
  watch.onChange = dealer.onChange = () => {
    const { game } = dealer;
    if (game && watch.tournament.status === "cancelled") return dealer.leaveTable();
    if (watch.refusal) show(watch.refusal, () => ({ element: problemPage(watch.refusal) }));
    else if (game) show(game, () => playing(watch, dealer, game));
    else show("overview", () => overview(watch, dealer));
  };
  watch.onChange();

  if (site.me)
    followNews(signal, (items) => {
      // What this page shows is no news.
      const here = [code, watch.tournament.again];
      if (items.filter(isUnread).every(({ subject }) => here.includes(subject)))
        return markSeen(items);
    });
}
