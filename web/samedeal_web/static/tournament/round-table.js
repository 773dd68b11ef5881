// The table for one game of a round. It knows nothing of standings, nor of what comes next.

import { dialog, div, h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { contestAside } from "../screen/aside.js";
import { isOver } from "../screen/kept.js";
import { mountGame } from "../screen/screen.js";
import { smallButton } from "../site/controls.js";

/** @import {Game, Site} from "#messages" */
/**
 * @typedef {object} Setting
 * @property {Site} site
 * @property {AbortSignal} signal
 * @property {HTMLElement} beside
 * @property {{title: string, leaveLabel: string, more?: () => Node}} menu
 * @property {() => number} now The server's clock.
 * @property {() => boolean} hasClosed Whether the round is known to have closed.
 * @property {(score: number, game: Game) => void} [onScore]
 * @property {() => void} onLeave The player asks to, or has had time to see how the game ended.
 */

const LINGER_MS = 2500;
const ASK_EVERY_MS = 1000;

/** @param {Game} game @param {Setting} setting */
export function roundTable(game, { site, signal, beside, menu, now, hasClosed, onScore, onLeave }) {
  const element = div("race-table");
  const msLeft = () => Math.max(0, (game.deal.closes_ms ?? 0) - now());
  const resign = () => mounted.then((screen) => screen.resign());
  const stuck = h("span", {}, t("status.stuck"), " ", smallButton(t("action.resign"), resign));
  let status = "playing";
  let asksAt = 0;
  let leaving = 0;

  /** Nothing is pushed to a game whose time is up. */
  async function askAgain() {
    asksAt = Number.POSITIVE_INFINITY;
    await (await mounted).refresh();
    asksAt = performance.now() + ASK_EVERY_MS;
  }

  function finish() {
    leaving ||= setTimeout(onLeave, LINGER_MS);
  }

  /** @param {number} score @param {number} _ms @param {Game} latest */
  function onTick(score, _ms, latest) {
    onScore?.(score, latest);
    if (latest.status !== status) {
      status = latest.status;
      mounted.then((screen) => screen.setNotice(status === "stuck" ? stuck : null));
    }
    if (isOver(latest)) finish();
    else if ((!msLeft() || hasClosed()) && performance.now() >= asksAt) askAgain();
  }

  async function showMenu() {
    // Or the focus would go to a button, and scroll past what stands above it.
    const focused = menu.more ? { tabindex: -1, autofocus: true } : {};
    const chosen = await dialog({
      title: menu.title,
      body: [h("p", focused, t("tournament.clockRuns")), menu.more?.()],
      actions: [
        { label: t("action.resign"), value: "resign", kind: "danger" },
        { label: menu.leaveLabel, value: "leave" },
        { label: t("tournament.playOn"), value: "", kind: "primary" },
      ],
    });
    if (chosen === "resign") resign();
    if (chosen === "leave") onLeave();
  }

  document.body.dataset.layout = "table";
  const aside = contestAside(beside, menu.title, showMenu);
  const mounted = mountGame(element, game, { site, signal, aside, msLeft, onTick });
  const destroy = () => {
    clearTimeout(leaving);
    delete document.body.dataset.layout;
    mounted.then((screen) => screen.destroy());
  };
  return { element, finish, destroy };
}
