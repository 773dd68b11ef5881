// The operator's pages, in English. `samedeal admin link` prints the way in.

import { api, changePlayer } from "../lib/api.js";
import { div, fill, h, p, useStyles } from "../lib/dom.js";
import { isolated } from "../lib/names.js";
import { button, form, tabs } from "../site/controls.js";
import { heading } from "../site/frame.js";
import { leaveSecret, takeSecret } from "../site/secret.js";

/** @import {Visit} from "../lib/visit.js" */

const VIEWS = { calendar: "Calendar", players: "Players", invitations: "Invitations", log: "Log" };

export const layout = new URLSearchParams(location.search).has("preview") ? "table" : "page";

/** @param {HTMLElement} main @param {Visit} visit */
export async function show(main, visit) {
  const { site, query, signal } = visit;
  const code = takeSecret(visit);
  if (code) return fill(main, offer(code, visit));
  if (!site.me?.admin) return layout === "table" ? location.replace("admin") : fill(main, wayIn());
  if (layout === "table") return (await import("../admin/preview.js")).show(main, visit);

  const view = Object.keys(VIEWS).find((name) => name === query.get("view")) ?? "calendar";
  const [module] = await Promise.all([import(`../admin/${view}.js`), useStyles("admin")]);
  const links = Object.entries(VIEWS).map(([name, text]) => ({
    text,
    href: `admin?view=${name}`,
    current: name === view,
  }));
  const leave = async () => {
    await changePlayer(() => api("DELETE", "admin/session"));
    location.replace("./");
  };
  const content = await module.view(visit);
  if (signal.aborted) return;
  fill(
    main,
    h(
      "div",
      { class: "page admin", lang: "en" },
      div("spread", heading("Admin"), button("Leave admin", leave, { class: "small quiet" })),
      tabs("Admin", links),
      content,
    ),
  );
}

/** A link is spent only by a tap: mail scanners open links, and run their scripts.
 * @param {string} code @param {Visit} visit */
function offer(code, { site, query }) {
  const redeem = async () => {
    await changePlayer(() => api("POST", "sessions/admin", { code }));
    leaveSecret(query, "admin");
  };
  const whom = site.me ? isolated(site.me) : "a new player";
  return h(
    "div",
    { class: "notice", lang: "en" },
    heading("Admin"),
    h("p", {}, `This link works once. It makes ${whom} an admin, in this browser only.`),
    form(redeem, h("button", { class: "primary" }, "Sign in as admin")),
    p("fine", "For a new link, run ", h("code", {}, "samedeal admin link")),
    site.me?.admin &&
      button("Go on without it", () => leaveSecret(query, "admin"), { class: "quiet" }),
  );
}

function wayIn() {
  return h(
    "div",
    { class: "notice", lang: "en" },
    heading("Admin"),
    h("p", {}, "There is no password. On the server, run"),
    p("panel", h("code", {}, "samedeal admin link")),
    h("p", {}, "and open the link that it prints."),
  );
}
