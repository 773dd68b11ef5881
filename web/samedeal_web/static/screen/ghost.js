/** A rival's score, unfolding beside the player's own, and who won. */

import { div, h, useStyles } from "../lib/dom.js";
import { formatClock, t, useTexts } from "../lib/i18n.js";
import { isolated, playerName } from "../lib/names.js";
import { duration } from "../lib/rank-reason.js";

/** @import {Game, Ghost, Result} from "#messages" */

/** @param {Node | string} name @param {string} kind */
export function lane(name, kind) {
  const [bar, score] = [h("i"), h("b", {}, 0)];
  return {
    element: div(`lane ${kind}`, h("span", {}, name), score, h("div", {}, bar)),
    /** @param {number | null} points @param {number} most */
    set(points, most) {
      score.textContent = `${points ?? "–"}`;
      bar.style.width = `${(100 * (points ?? 0)) / most}%`;
    },
  };
}

/** In the boards' order: by score, then fewest moves, then time.
 * @param {Result} mine @param {Result} theirs @param {string} name */
function verdict(mine, theirs, name) {
  const [points, moves, ms] = [
    mine.score - theirs.score,
    theirs.steps - mine.steps,
    theirs.ms - mine.ms,
  ];
  const lead = points || moves || ms;
  if (!lead) return t("ghost.level");
  const count = Math.abs(lead);
  const why =
    points || moves
      ? t(`ghost.by.${points ? "points" : "moves"}`, { count })
      : t("ghost.by.time", { time: duration(count) });
  return t(lead > 0 ? "ghost.ahead" : "ghost.behind", { name, why });
}

/** The table's options for a game against a ghost, which may still be on its way.
 * @param {Promise<Ghost | undefined | void>} coming @param {string | null} [bot] its level */
export async function against(coming, bot) {
  await Promise.all([useStyles("ghost"), useTexts("board")]);
  const [label, target] = [h("span", {}, bot && t(`bot.${bot}`)), h("p", {}, t("ghost.coming"))];
  const [mine, theirs] = [lane(t("ghost.you"), "mine"), lane(label, "theirs")];
  const parts = [mine.element, theirs.element, target];
  const aside = h("section", { class: "ghost", "aria-label": t("ghost.title") }, parts);
  /** @type {Ghost | undefined} */
  let ghost;
  let name = "";
  let draw = () => {};
  coming.then((arrived) => {
    if (!arrived) return aside.remove();
    ghost = arrived;
    const { player, level, score, steps, ms } = ghost;
    name = player ? isolated(player) : t(`bot.${level}`);
    label.replaceChildren(player ? playerName(player) : t("ghost.bot", { bot: name }));
    const moves = t("moves", { count: steps });
    target.textContent = t("ghost.target", { score, moves, time: formatClock(ms) });
    draw();
  });
  return {
    aside,
    /** @param {number} points @param {number} nowMs @param {Game} game */
    onTick(points, nowMs, { status, best }) {
      draw = () => {
        const score = ghost?.score ?? 0;
        const most = Math.max(1, points, score);
        const ended = status !== "playing";
        const reached = ghost?.track.findLast((step) => step.ms <= nowMs)?.score ?? 0;
        mine.set(ended ? (best?.score ?? points) : points, most);
        theirs.set(ended ? score : reached, most);
      };
      draw();
    },
    /** @param {Game} game */
    verdict: ({ best }) => (best && ghost ? verdict(best, ghost, name) : ""),
  };
}
