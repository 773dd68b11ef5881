// Making, listing and revoking invitations.

import { api } from "../lib/api.js";
import { div, fill, h, p } from "../lib/dom.js";
import { chip, field } from "../lib/elements.js";
import { formatMoment } from "../lib/i18n.js";
import { button, panel } from "../site/controls.js";
import { invitation } from "../site/invitation.js";
import { ask, record, tell } from "./parts.js";

/** @import {Invitation, Link} from "#messages" */
/** @import {Visit} from "../lib/visit.js" */

const MODES = {
  invite: "New players need an invitation.",
  open: "Sign-up is open, so nobody needs an invitation. That is a setting of the server.",
  closed: "Sign-up is closed, to the invited too. That is a setting of the server.",
};
const STATES = { valid: "Valid", spent: "Spent", expired: "Expired" };

/** @param {Visit} visit */
export async function view({ site }) {
  const list = h("ul", { class: "records" });
  const load = async () => {
    /** @type {{invitations: Invitation[]}} */
    const { invitations } = await api("GET", "admin/invitations");
    const rows = invitations.map((each) => row(each, load));
    fill(list, rows.length ? rows : h("li", { class: "muted" }, "There are none yet."));
  };
  await load();
  return panel(
    "Invitations",
    div(
      "spread",
      p("muted", MODES[site.signup]),
      button("New invitation", () => make(site.name).then(load), { class: "primary" }),
    ),
    list,
  );
}

/** @param {string} siteName */
async function make(siteName) {
  const note = h("input", { maxlength: 40, autocomplete: "off" });
  const number = {
    inputmode: "numeric",
    pattern: "[1-9][0-9]*",
    title: "A whole number from 1 up, or nothing",
    maxlength: 9,
    placeholder: "No limit",
  };
  const [uses, days] = [h("input", number), h("input", { ...number, value: 14 })];
  const body = [
    field("Whom it is for", note),
    field("Uses: how many players it admits", uses),
    field("Days", days),
  ];
  /** @type {Link | undefined} */
  let link;
  await ask("New invitation", body, "Make", async () => {
    const limits = { uses: Number(uses.value) || null, days: Number(days.value) || null };
    ({ link } = await api("POST", "admin/invitations", { note: note.value, ...limits }));
  });
  if (!link) return;
  const about = h("p", {}, "This link is shown only now.");
  await tell("Invitation", about, invitation(link, `Join ${siteName}`));
}

/** @param {Invitation} shown @param {() => Promise<void>} reload */
function row({ id, note, uses, most_uses, until_ms, state }, reload) {
  const revoke = () =>
    ask("Revoke the invitation", h("p", {}, "Those who have used it stay."), "Revoke", () =>
      api("DELETE", `admin/invitations/${id}`),
    ).then(reload);
  const used = `Used by ${uses}${most_uses ? ` of ${most_uses}` : ""}`;
  const until = until_ms ? ` · until ${formatMoment(until_ms)}` : "";
  const status = chip(STATES[state], state === "valid" ? "good" : "");
  const about = record(h("bdi", {}, note || id), status, [used, until]);
  return h("li", {}, about, button("Revoke", revoke, { class: "small danger" }));
}
