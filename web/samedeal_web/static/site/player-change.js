// Telling someone that this device now has another player, or none.

import { div, h, p } from "../lib/dom.js";
import { linkButton } from "../lib/elements.js";
import { t } from "../lib/i18n.js";
import { isolated } from "../lib/names.js";
import { button } from "./controls.js";
import { heading, logo } from "./frame.js";
import { waysIn } from "./problem.js";

/** @import {Site} from "#messages" */

const READING_MS = 4000;

/** @param {Site} site */
function news({ me }) {
  return me ? t("player.now", { name: isolated(me) }) : t("player.gone");
}

/** The tab may be out of sight, so this stays until the page is used again.
 * @param {Site} site @param {AbortSignal} signal */
export function announce(site, signal) {
  const banner = /** @type {HTMLElement} */ (document.getElementById("connection"));
  const note = h("span", {}, news(site));
  banner.replaceChildren(note);
  const fade = () => setTimeout(() => note.remove(), READING_MS);
  for (const type of ["pointerdown", "keydown"])
    addEventListener(type, fade, { signal, once: true });
  signal.addEventListener("abort", () => note.remove());
}

/** In place of a page that would deal, join or make a guest as soon as it was shown.
 * @param {Site} site @param {() => unknown} goOn */
export function pausePage(site, goOn) {
  const label = site.me ? t("player.goOn", { name: isolated(site.me) }) : t("player.guest");
  return div(
    "notice",
    logo(),
    h("div", { role: "alert" }, heading(news(site))),
    p("muted", t("player.paused")),
    div(
      "row",
      (site.me || site.signup === "open") && button(label, goOn, { class: "primary" }),
      !site.me && waysIn(site.signup === "invite" ? "invite_needed" : "signed_out"),
      linkButton(t("problem.home"), "./"),
    ),
  );
}
