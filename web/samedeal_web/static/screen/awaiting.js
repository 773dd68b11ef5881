/** The felt and a way home, while a table's game is on its way. It needs css/game.css. */

import { div, fill, h } from "../lib/dom.js";
import { linkButton } from "../lib/elements.js";
import { t } from "../lib/i18n.js";
import { allKept } from "./kept.js";

/** @param {HTMLElement} main */
export function showAwaiting(main) {
  const unsent = allKept().some(([, { why }]) => !why) && h("p", {}, t("game.saving"));
  const home = linkButton(t("game.home"), "./", "small");
  fill(main, div("felt awaiting middle", h("p", {}, t("waiting.replay")), unsent, home));
}
