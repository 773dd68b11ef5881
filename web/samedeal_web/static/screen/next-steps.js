/** What a player can do after a game, in order: one step leads, and the others are quieter. */

import { api } from "../lib/api.js";
import { agrees, h } from "../lib/dom.js";
import { linkButton, plainButton } from "../lib/elements.js";
import { t } from "../lib/i18n.js";
import { avoidsPeeking } from "./hint-words.js";
import { isOver } from "./kept.js";
import { asked, dailyPath, orToast, reviewPath, shareChallenge } from "./links.js";
import { dealAnew } from "./menus.js";

/** @import {Game, Site} from "#messages" */
/** @import {Session} from "./session.js" */
/** @import {Standing} from "./standing.js" */
/** @typedef {{site: Site, session: Session,
 *   help: ReturnType<typeof import("./help.js").helpWith>}} Parts */

/** @param {string} key @param {() => unknown} onclick */
const button = (key, onclick) => plainButton(t(key), onclick);

/** A solo game gives its seed away only once it is over.
 * @param {Site} site @param {Session} session */
async function challenge(site, session) {
  if (session.game.deal.mode === "solo" && !isOver(session.game)) {
    const about = h("p", {}, t("result.mustEnd"));
    const agreed = await agrees(t("result.challenge"), about, { label: t("result.end") });
    if (!agreed || !(await session.wish(() => "resign"))) return;
  }
  const record = await orToast(api("GET", `games/${session.game.game}/record`));
  if (record) await shareChallenge(site, session.game, record.seed);
}

/**
 * @param {Parts} parts @param {Game} game @param {Standing | undefined} day
 * @param {() => void} close closes the result
 * @returns {HTMLElement[]} the likeliest first
 */
export function nextSteps({ site, session, help }, game, day, close) {
  const { status, deal, variant } = game;
  const anew = button("game.deal", () => dealAnew(variant, asked("difficulty"), deal.bot));
  const restart = button("game.restart", help.restart);
  const review = linkButton(t("result.review"), reviewPath(game.game));
  const share = day && button("share", day.share);
  const dare =
    (deal.mode === "solo" || day?.closed) &&
    button("result.challenge", () => challenge(site, session));
  const duel = button("result.duel", async () => {
    const { startDuel } = await import("../duel/start.js");
    await orToast(startDuel(site, { variant, opponent: "friend" }));
  });
  const back = button(avoidsPeeking(variant) ? "result.peekBack" : "result.back", () => {
    close();
    help.backToWinnable();
  });
  if (game.hint?.undos) back.textContent = t("hint.back", { count: game.hint.undos });
  const end = status === "playing" && button("action.resign", () => session.wish(() => "resign"));
  const next =
    day?.next &&
    linkButton(t("result.next", { game: t(`variant.${day.next}`) }), dailyPath(day.next));
  const hopeless = game.hint?.verdict === "unwinnable" && game.hint.undos === null;

  function inOrder() {
    if (status === "won") return [next || anew, share || dare, review, restart, anew, dare];
    if (isOver(game) && deal.date) return [restart, review, share, anew, dare];
    if (isOver(game)) return [anew, review, restart, dare];
    return [hopeless ? anew : back, review, end, restart, anew, share, dare];
  }
  return [...new Set(inOrder()), duel].flatMap((step) => step || []);
}
