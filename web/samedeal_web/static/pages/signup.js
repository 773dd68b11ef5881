// Where an invitation to the site leads.

import { api, changePlayer, Refused } from "../lib/api.js";
import { div, fill, h } from "../lib/dom.js";
import { field, linkButton } from "../lib/elements.js";
import { t, useTexts } from "../lib/i18n.js";
import { isolated } from "../lib/names.js";
import { codeInput, form } from "../site/controls.js";
import { introPage } from "../site/frame.js";
import { nameInput } from "../site/naming.js";
import { leaveSecret, secretIn, takeSecret } from "../site/secret.js";

/** @import {Visit} from "../lib/visit.js" */

/** @param {HTMLElement} main @param {Visit} visit */
export async function show(main, visit) {
  const { site, signal } = visit;
  await useTexts("entry");
  if (signal.aborted) return;
  const invite = takeSecret(visit);
  if (!site.me && site.signup === "closed") throw Refused.because("forbidden", "signup_closed");
  const title = t("signup.title", { name: isolated(site) });
  const about = site.me ? t("signup.already", { name: isolated(site.me) }) : t("signup.about");
  const entry = site.me
    ? linkButton(t("problem.home"), "./", "primary")
    : signUpForm(visit, invite);
  fill(main, introPage({ title, about, width: "narrow" }, entry));
}

/** @param {Visit} visit @param {string} invite */
function signUpForm({ site, query }, invite) {
  const name = nameInput();
  const code = codeInput({ value: invite, maxlength: null });
  const signUp = async () => {
    const player = { name: name.value, invite: secretIn(code.value) || null };
    await changePlayer(() => api("POST", "players", player));
    leaveSecret(query, "./");
  };
  const fields = [
    field(t("name.label"), name),
    site.signup === "invite" && field(t("signup.invite"), code),
    h("button", { class: "primary" }, t("signup.go")),
  ];
  return div("panel", form(signUp, fields));
}
