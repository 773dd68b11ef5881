// Keeping, moving and ending an account, with no email and no password.

import { api, changePlayer } from "../lib/api.js";
import { agrees, dialog, div, fill, h, inform, p, toast } from "../lib/dom.js";
import { linkButton } from "../lib/elements.js";
import { t } from "../lib/i18n.js";
import { isolated } from "../lib/names.js";
import { copy } from "../lib/share.js";
import { attempt, button, confirmed, oneAtATime, panel } from "../site/controls.js";
import { download } from "../site/download.js";
import { invitation } from "../site/invitation.js";

/** @import {Action} from "../lib/dom.js" */
/** @import {Me} from "#messages" */

/** @param {Me} me */
export function account(me) {
  const advice = p("muted");
  const recovery = button("", () => newRecoveryCode(me).then(draw));
  const draw = () => {
    fill(advice, t(`account.recovery.${me.has_recovery_code ? "some" : "none"}`));
    fill(recovery, t(`account.recovery.${me.has_recovery_code ? "replace" : "get"}`));
    recovery.classList.toggle("primary", !me.has_recovery_code);
  };
  draw();
  const parts = [
    part(t("account.recovery"), advice, [recovery, linkButton(t("problem.signin"), "signin")]),
    part(t("account.devices"), p("muted", t("account.devices.about")), [
      button(t("account.device"), addDevice),
      button(t("account.others"), () => signOutOthers(me)),
      button(t("account.signOut"), () => signOut(me).then(draw)),
    ]),
    part(t("account.data"), p("muted", t("account.data.about")), [
      downloadLink(),
      button(t("account.delete"), () => deleteAccount(me), { class: "danger" }),
    ]),
  ];
  return panel(t("account.title"), div("account", parts));
}

/** @param {string} title @param {HTMLElement} advice @param {HTMLElement[]} buttons */
function part(title, advice, buttons) {
  return div("stack", h("h3", {}, title), advice, buttons);
}

function downloadLink() {
  const save = () => download("GET", "me/data", "samedeal.json");
  const report = (/** @type {string} */ why) => toast(`${t("account.download.failed")} ${why}`);
  const onclick = oneAtATime(() => attempt(save, report));
  return h(
    "a",
    { class: "button", href: "api/v1/me/data", download: true, onclick },
    t("account.download"),
  );
}

/** A question about an account says whose it is. @param {Me} me @param {string} text */
function about(me, text) {
  return `${t("account.whose", { name: isolated(me) })} ${text}`;
}

/** @param {Me} me */
async function newRecoveryCode(me) {
  const replace = () =>
    confirmed(t("account.recovery.replace"), about(me, t("account.recovery.replace.about")));
  if (me.has_recovery_code && !(await replace())) return;
  const { code } = await changePlayer(() => api("POST", "me/recovery-code"));
  me.has_recovery_code = true;
  const body = [
    h("code", { class: "recovery-code" }, code),
    h("p", {}, t("account.recovery.keep")),
  ];
  if (await agrees(t("account.recovery"), body, { label: t("copy") }, t("close"))) await copy(code);
}

async function addDevice() {
  const link = await api("POST", "me/device-link");
  await inform(t("account.device"), [h("p", {}, t("account.device.about")), invitation(link, "")]);
}

/** @param {Me} me */
async function signOutOthers(me) {
  if (!(await confirmed(t("account.others"), about(me, t("account.others.about"))))) return;
  await api("DELETE", "sessions/others");
  toast(t("account.others.done"));
}

/** @param {Me} me */
async function signOut(me) {
  const safe = me.has_recovery_code;
  /** @type {Action & {value: string}} */
  const getCode = { label: t("account.recovery.get"), value: "code", kind: "primary" };
  const chosen = await dialog({
    title: t("account.signOut"),
    body: h("p", {}, about(me, t(`account.signOut.${safe ? "safe" : "unsafe"}`))),
    actions: [
      { label: t("cancel"), value: "stay" },
      { label: t("account.signOut"), value: "leave", kind: "danger" },
      ...(safe ? [] : [getCode]),
    ],
  });
  if (chosen === "code") await newRecoveryCode(me);
  if (chosen !== "leave") return;
  await changePlayer(() => api("DELETE", "sessions/current"));
  location.replace("./");
}

/** @param {Me} me */
async function deleteAccount(me) {
  const loss = `${t("account.delete.about")} ${t("account.delete.groups")}`;
  if (!(await confirmed(t("account.delete"), about(me, loss)))) return;
  await changePlayer(() => api("DELETE", "me"));
  location.replace("./");
}
