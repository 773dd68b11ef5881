/** The question before any help that would freeze a ranked result. */

import { api, unlessRefused } from "../lib/api.js";
import { agrees, h } from "../lib/dom.js";
import { tick } from "../lib/elements.js";
import { t } from "../lib/i18n.js";
import { setSetting, setting } from "../lib/settings.js";
import { isOver } from "./kept.js";

/** @import {Daily, Game} from "#messages" */

const DAY_WAIT_MS = 1500;

/** Games whose day has closed. The server marks them frozen only at their next action.
 * @type {Set<string>} */
const closed = new Set();
/** The question that is open: its game, and a way to take it back.
 * @type {{game: string, withdraw?: () => void} | null} */
let asking = null;

/** @param {Game} game */
export const mustAsk = (game) =>
  setting("askBeforeHelp") && game.ranked?.frozen === false && !isOver(game) && !hasClosed(game);

/** @param {Game} game */
export const hasClosed = ({ game }) => closed.has(game);

/** For a game whose day has closed, so that nothing is left to freeze. @param {string} game */
export function stopAsking(game) {
  closed.add(game);
  if (asking?.game === game) asking.withdraw?.();
}

/** @param {Game} game @returns {Promise<Daily | undefined>} nothing if the server does not say in time */
async function dayOf({ variant, deal }) {
  if (!deal.date) return;
  const late = new Promise((resolve) => setTimeout(resolve, DAY_WAIT_MS));
  return Promise.race([unlessRefused(api("GET", `daily/${variant}/${deal.date}`)), late]);
}

/** @param {Game} game @returns {Promise<boolean>} whether to go ahead */
export async function agreesToHelp(game) {
  if (!mustAsk(game)) return true;
  if (asking) return false;
  const question = { game: game.game, withdraw: () => {} };
  asking = question;
  const day = await dayOf(game);
  if (day?.state === "closed") closed.add(game.game);
  const remember = tick(t("help.remember"));
  question.withdraw = () => remember.closest("dialog")?.close();
  const frozen = t("help.body", { score: game.ranked?.score ?? 0 });
  const body = [h("p", {}, day ? `${frozen} ${t("help.streak")}` : frozen), remember];
  const agreed =
    !mustAsk(game) ||
    (await agrees(t("help.title"), body, { label: t("help.agree") }, t("help.decline")));
  asking = null;
  if (agreed && remember.input.checked) setSetting("askBeforeHelp", false);
  return agreed;
}
