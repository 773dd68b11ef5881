// A link to pass on: as a QR code, as text, and through the share sheet.

import { div, h, p, span } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { share } from "../lib/share.js";
import { button, panel } from "./controls.js";

/** @import {Link} from "#messages" */

/** @param {Link} link @param {string} text What is sent with it. */
export function invitation({ url, qr }, text) {
  /** @type {HTMLInputElement} */
  const address = h("input", {
    readonly: true,
    value: url,
    "aria-label": t("invite.link"),
    onfocus: () => address.select(),
  });
  return div(
    "invitation stack",
    button(t("invite.send"), () => share(text, url)),
    h("img", { class: "qr", src: qr, alt: t("invite.qr") }),
    address,
  );
}

/** With the code in large letters. It needs the texts of "race" and css/race.css.
 * @param {Link} link @param {string} text @param {string} label Of the code. @param {string} code */
export function invitePanel(link, text, label, code) {
  const element = panel(
    t("race.invite"),
    p("race-code", span("unseen", label), h("b", {}, code)),
    invitation(link, text),
  );
  element.classList.add("invite");
  element.style.setProperty("--letters", `${link.url.length}`);
  return element;
}
