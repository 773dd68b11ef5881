// One player's row, with each step and its reverse.

import { api } from "../lib/api.js";
import { fill, h, keepingFocus, p } from "../lib/dom.js";
import { chip, field } from "../lib/elements.js";
import { formatMoment, formatSigned } from "../lib/i18n.js";
import { isolated, playerName } from "../lib/names.js";
import { smallButton } from "../site/controls.js";
import { ask, findings, record, tell, toggle } from "./parts.js";

/** @import {Account, Player} from "#messages" */

/** @param {Account} account @param {(stored: Account) => void} onChange */
export function accountRow(account, onChange) {
  const row = h("li");
  const path = `admin/players/${account.id}`;
  const change = (/** @type {object} */ fields) => api("PATCH", path, fields);
  const rename = () => {
    const name = h("input", { required: true, value: account.name, dir: "auto" });
    const about = "They cannot take the old name back, or a respelling of it, until you allow it.";
    const body = [h("p", {}, about), field("Name", name)];
    return ask("Rename", body, "Save", () => change({ name: name.value }));
  };
  const ban = () => {
    const about = "They are cut off at once. Their results stay, unless you also hide them.";
    return ask(`Ban ${isolated(account)}`, h("p", {}, about), "Ban", () =>
      change({ banned: true }),
    );
  };
  const issue = async () => {
    let code = "";
    const about = "It replaces their own, and whoever holds it can sign in as them.";
    await ask("Issue a recovery code", h("p", {}, about), "Issue", async () => {
      ({ code } = await api("POST", `${path}/recovery-code`));
    });
    if (!code) return;
    await tell(
      `Recovery code for ${isolated(account)}`,
      p("secret code", code),
      h("p", {}, `It is shown only now. They enter it at ${new URL("signin", document.baseURI)}.`),
    );
  };
  const withdraw = () => {
    const about =
      "Their earlier code works again. Any code made since stops working, and devices signed in since are signed out.";
    return ask("Withdraw the code", h("p", {}, about), "Withdraw", () =>
      api("DELETE", `${path}/recovery-code`),
    );
  };
  const refund = async () => {
    /** @type {{player: Player, points: number}[] | undefined} */
    let refunds;
    const about =
      "Their opponents get back the rating points that they lost to them, once for each duel. This cannot be undone.";
    await ask("Refund their opponents", h("p", {}, about), "Refund", async () => {
      ({ refunds } = await api("POST", `${path}/refund`));
    });
    if (!refunds) return;
    const given = refunds.map(
      ({ player, points }) => `${isolated(player)}: ${formatSigned(points)}`,
    );
    await tell("Refunds", findings(given) || h("p", {}, "Nobody has points to get back."));
  };
  // Also after a failure, as a step whose answer was lost may have been taken.
  const reload = async () => {
    account = await api("GET", path);
    keepingFocus(draw);
    onChange(account);
  };
  /** @param {string} label @param {string} key @param {() => Promise<unknown>} task */
  const step = (label, key, task) =>
    smallButton(label, () => task().finally(reload), `${account.id}-${key}`);
  function draw() {
    const { id, deleted, hidden, banned, reissued, created_ms, barred_names } = account;
    const barred = barred_names.map((name) => isolated({ name })).join(", ");
    const chips = [
      deleted && chip("Deleted"),
      hidden && chip("Hidden", "bad"),
      banned && chip("Banned", "bad"),
    ];
    const origin = [
      h("code", {}, id),
      created_ms !== null && ` · since ${formatMoment(created_ms)}`,
    ];
    fill(
      row,
      record(playerName(account), chips, origin, barred && `May not be called ${barred}`),
      h(
        "div",
        { class: "row", role: "group", "aria-label": account.name || id },
        !deleted && step("Rename", "name", rename),
        barred && step("Allow old names", "name", () => change({ allow_names: true })),
        toggle(hidden ? "Unhide" : "Hide", `${id}-hide`, () =>
          change({ hidden: !hidden }).finally(reload),
        ),
        !deleted && [
          banned ? step("Unban", "ban", () => change({ banned: false })) : step("Ban", "ban", ban),
          step("New code", "code", issue),
        ],
        (hidden || banned) && step("Refund opponents", "refund", refund),
        reissued && step("Withdraw code", "code", withdraw),
      ),
    );
  }
  draw();
  return row;
}
