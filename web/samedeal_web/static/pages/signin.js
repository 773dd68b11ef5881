// Signing in with a recovery code, or with the link that another device shows.
// A link is spent only by a tap: mail scanners open links, and run their scripts.

import { api, changePlayer } from "../lib/api.js";
import { div, fill } from "../lib/dom.js";
import { t, useTexts } from "../lib/i18n.js";
import { isolated } from "../lib/names.js";
import { codeInput, confirmed, fieldWithButton, form } from "../site/controls.js";
import { introPage } from "../site/frame.js";
import { leaveSecret, secretIn, takeSecret } from "../site/secret.js";

/** @import {Me} from "#messages" */
/** @import {Visit} from "../lib/visit.js" */

/** @param {HTMLElement} main @param {Visit} visit */
export async function show(main, visit) {
  const { site, query, signal } = visit;
  await useTexts("entry");
  if (signal.aborted) return;
  const linked = takeSecret(visit);
  const code = codeInput({ value: linked, maxlength: null });
  const signIn = async () => {
    if (site.me && !(await mayReplace(site.me))) return;
    await changePlayer(() => api("POST", "sessions", { code: secretIn(code.value) }));
    leaveSecret(query, "profile");
  };
  const entry = form(signIn, fieldWithButton(t("signin.code"), code, t("signin.title"), "primary"));
  const about = t(linked ? "signin.linked" : "signin.about");
  fill(main, introPage({ title: t("signin.title"), about, width: "narrow" }, div("panel", entry)));
}

/** @param {Me} me */
function mayReplace(me) {
  const risk = t(`signin.replace.${me.has_recovery_code ? "safe" : "unsafe"}`, {
    name: isolated(me),
  });
  return confirmed(t("signin.replace"), risk, t("signin.switch"));
}
