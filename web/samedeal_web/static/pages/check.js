// "Check this deal": the commitment and the deck, worked out from the seed by the page itself.

import { checkVariant, offered, VARIANTS } from "../games/index.js";
import { numberOf } from "../games/numbers.js";
import { api } from "../lib/api.js";
import { isDate } from "../lib/dates.js";
import { div, fill, h, p, useStyles } from "../lib/dom.js";
import { field, gameOptions, select } from "../lib/elements.js";
import { errorText, formatDate, t, useTexts } from "../lib/i18n.js";
import { sha256 } from "../lib/sha256.js";
import { codeInput, panel } from "../site/controls.js";
import { heading } from "../site/frame.js";
import { cardElement } from "../table/cards.js";

/** @import {Daily} from "#messages" */
/** @import {Visit} from "../lib/visit.js" */
/** @typedef {Record<string, {deckOf: (number: number) => string[]}>} Shuffles */

const CODES = [..."CDHS"].flatMap((suit) => [..."A23456789TJQK"].map((rank) => rank + suit));

/** @param {HTMLElement} main @param {Visit} visit */
export async function show(main, { site, params, query, signal }) {
  let variant = checkVariant(site, params[0] ?? offered(site)[0]);
  const date = query.get("date");
  /** @type {[Daily | null, Shuffles, ...unknown[]]} */
  const [linked, shuffles] = await Promise.all([
    date ? dailyOf(variant, date) : null,
    loadShuffles(offered(site)),
    useTexts("check"),
    useStyles("check"),
  ]);
  if (signal.aborted) return;
  const about = h("div", { class: "stack", "aria-live": "polite" });
  const verdict = h("div", { class: "stack", role: "status" });
  const deck = div("stack");
  const oninput = () => {
    const published = commitment.value.replace(/\s/g, "").toLowerCase();
    const meant = meantSeed(seed.value, published);
    fill(verdict, meant && comparison(meant, published));
    fill(deck, meant && dealt(variant, meant, shuffles));
  };
  // A seed's 128 characters may take two UTF-16 units each, and be pasted with spaces.
  const seed = codeInput({ value: query.get("seed"), maxlength: 512, oninput });
  const commitment = codeInput({ value: query.get("commitment"), oninput });
  const day = h("input", {
    type: "date",
    min: "2000-01-01",
    max: "2999-12-31",
    value: linked?.date,
  });

  /** @param {Daily} daily */
  const showDaily = (daily) => {
    const title = h("h2", {}, `${t(`variant.${daily.variant}`)} · ${formatDate(daily.date)}`);
    fill(about, title, !daily.seed && h("p", {}, t("check.secret")));
    seed.value = daily.seed ?? "";
    commitment.value = daily.commitment;
    oninput();
  };
  let latest = 0;
  const choose = async () => {
    if (!isDate(day.value)) return;
    const turn = ++latest;
    const daily = await dailyOf(variant, day.value).catch((error) => errorText(error));
    if (turn !== latest || signal.aborted) return;
    if (typeof daily !== "string") {
      history.replaceState(null, "", `check/${variant}?date=${daily.date}`);
      return showDaily(daily);
    }
    // Another day's verdict must not stand beside this date.
    seed.value = commitment.value = "";
    oninput();
    fill(about, p("problem", daily));
  };
  day.addEventListener("change", choose);
  const game = select(t("label.game"), gameOptions(site), variant, (chosen) => {
    variant = chosen;
    oninput();
    choose();
  });
  if (linked) showDaily(linked);
  else oninput();
  fill(
    main,
    div(
      "page medium",
      heading(t("site.check")),
      h(
        "section",
        { class: "panel stack" },
        p("muted", t("check.choose")),
        div("row", game, field(t("check.day"), day)),
        about,
        field(t("check.seed"), seed),
        field(t("check.commitment"), commitment),
        verdict,
      ),
      p("muted", t("check.about")),
      deck,
      p("fine", t("check.method")),
    ),
  );
}

/** @param {string} variant @param {string} date @returns {Promise<Daily>} */
function dailyOf(variant, date) {
  return api("GET", `daily/${variant}/${encodeURIComponent(date)}`);
}

/** Spaces around a pasted seed may be a slip or a part of it: the commitment tells which.
 * @param {string} typed @param {string} published */
function meantSeed(typed, published) {
  const readings = [typed.trim(), typed.trimEnd(), typed.trimStart(), typed.replace(/\s$/, "")];
  return readings.find((seed) => sha256(`${seed}:commit`) === published) ?? typed;
}

/** @param {string} seed @param {string} published */
function comparison(seed, published) {
  const computed = sha256(`${seed}:commit`);
  const verdict = computed === published ? "match" : "mismatch";
  return [
    p("field", h("span", {}, t("check.computed")), h("code", {}, computed)),
    seed !== seed.trim() && p("fine", t("check.spaces")),
    published && h("p", { class: "verdict", "data-verdict": verdict }, t(`check.${verdict}`)),
  ];
}

/** Those of the variants that have numbered deals.
 * @param {string[]} variants @returns {Promise<Shuffles>} */
async function loadShuffles(variants) {
  const loads = variants
    .filter((variant) => VARIANTS[variant].numbered)
    .map(async (id) => [id, await import(`../games/${VARIANTS[id].family}/numbered.js`)]);
  return Object.fromEntries(await Promise.all(loads));
}

/** @param {string} seed */
function deckOf(seed) {
  const digests = CODES.map((code) => sha256(`${seed}:${code}`) + code).sort();
  return digests.map((digest) => digest.slice(-2));
}

/** @param {string} variant @param {string} seed @param {Shuffles} shuffles */
function dealt(variant, seed, shuffles) {
  const onTable = VARIANTS[variant].dealt;
  const number = numberOf(variant, seed);
  const codes = number ? shuffles[variant].deckOf(number) : deckOf(seed);
  const cards = codes.map((code) => h("li", {}, cardElement(code), h("code", {}, code)));
  return [
    number !== null && p("muted", t("check.numbered", { number: `${number}` })),
    panel(t("check.table"), h("ol", { class: "deck" }, cards.slice(0, onTable))),
    onTable < cards.length &&
      panel(t("check.stock"), h("ol", { class: "deck", start: onTable + 1 }, cards.slice(onTable))),
  ];
}
