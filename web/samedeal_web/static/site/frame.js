// The header and footer around every page but a table.

import { offeredGames } from "../games/index.js";
import { div, fill, h, span, useStyles } from "../lib/dom.js";
import { link, select } from "../lib/elements.js";
import { LANGUAGES, language, setTitle, switchLanguage, t, useTexts } from "../lib/i18n.js";
import { setSetting, setting } from "../lib/settings.js";
import { icon } from "./icons.js";

/** @import {Site} from "#messages" */

const SECTIONS = /** @type {const} */ (["home", "compete", "groups", "profile"]);
/** The pages that Compete leads to. */
export const CONTESTS = /** @type {const} */ (["race", "tournaments", "ratings", "boards"]);
const badge = h("span", { class: "badge", hidden: true });
const siteName = document.querySelector("meta[name=application-name]")?.getAttribute("content");
/** What the frame depends on. While that stays, so does the focus in it. */
let drawn = "";

/** @param {Site | null} site Null if the server did not answer. @param {string} page */
export async function showFrame(site, page) {
  await Promise.all([useTexts("site"), useStyles("frame", "site")]);
  showBadge(site?.news ?? 0);
  const wanted = `${page} ${site?.variants}`;
  if (wanted === drawn) return;
  drawn = wanted;
  for (const old of document.querySelectorAll(".masthead, .colophon")) old.remove();
  document.querySelector("main")?.before(header(page));
  document.querySelector("main")?.after(footer(site));
}

/** On the way to the home page, where news is read. @param {number} count */
export function showBadge(count) {
  badge.hidden = !count;
  const number = h("span", { "aria-hidden": "true" }, count);
  fill(badge, count > 0 && [number, span("unseen", t("nav.news", { count }))]);
}

/** The page's heading, which also names the tab. @param {string} text */
export function heading(text) {
  setTitle(text);
  return h("h1", { tabindex: -1 }, text);
}

/** A page that opens with its heading and a sentence.
 * @param {{title: string, about: string, width?: "narrow" | "medium"}} intro
 * @param {import("../lib/dom.js").Child[]} content */
export function introPage({ title, about, width }, ...content) {
  const intro = div("intro", heading(title), h("p", {}, about));
  return div(width ? `page ${width}` : "page", intro, ...content);
}

export function logo() {
  return h("img", { src: new URL("../icons/icon.svg", import.meta.url).href, alt: "" });
}

/** @param {string} page */
function header(page) {
  const within = CONTESTS.some((one) => one === page) && "compete";
  const links = SECTIONS.map((section) =>
    h(
      "a",
      {
        href: section === "home" ? "./" : section,
        "aria-current": section === page ? "page" : section === within && "true",
      },
      icon(section),
      t(`nav.${section}`),
      section === "home" && badge,
    ),
  );
  return h(
    "header",
    { class: "masthead" },
    h("a", { class: "brand", href: "./" }, logo(), h("bdi", {}, siteName)),
    h("nav", { "aria-label": t("nav.label") }, links),
  );
}

/** @param {Site | null} site */
function footer(site) {
  const games = site ? offeredGames(site) : [];
  const themes = ["auto", "light", "dark"].map((theme) => [theme, t(`footer.theme.${theme}`)]);
  return h(
    "footer",
    { class: "colophon row" },
    h(
      "p",
      {},
      CONTESTS.map((page) => link(t(`nav.${page}`), page)),
      games.map(({ family }) => link(t(`learn.${family}`), `learn/${family}`)),
      site && link(t("footer.check"), `check/${games[0].variants[0]}`),
    ),
    select(t("setting.language"), Object.entries(LANGUAGES), language, switchLanguage),
    select(t("setting.theme"), themes, setting("theme"), (theme) => setSetting("theme", theme)),
  );
}
