// Texts and formats in the player's language. "common" and "errors" are loaded on every page.

import { setSetting, setting } from "./settings.js";

/** @type {Record<string, string>} */
export const LANGUAGES = { en: "English", fr: "Français", pt: "Português" };

/** @param {string} tag */
const codeOf = (tag) => tag.slice(0, 2).toLowerCase();

export const language =
  [setting("language"), ...navigator.languages.map(codeOf)].find((code) => code in LANGUAGES) ??
  "en";

/** The browser's own region writes numbers and dates, if it has one for this language. */
export const locale =
  navigator.languages.find((tag) => /^\w\w-\w\w$/.test(tag) && codeOf(tag) === language) ??
  language;

// Brazil's formal rule would write "0 ponto"; people write "0 pontos", as Portugal's does.
const plurals = new Intl.PluralRules(language === "pt" ? "pt-PT" : locale);
// Intl writes the first of a month like any other day. Portugal does too, but Brazil does not.
const FIRST = language === "fr" ? "er" : /^pt(-BR)?$/i.test(locale) ? "º" : "";
const numbers = new Intl.NumberFormat(locale);

/** @type {Record<string, string>} */
const texts = {};

/** Load locales/LANG/NAMESPACE.js. Keys are unique across namespaces. @param {string[]} namespaces */
export async function useTexts(...namespaces) {
  const modules = namespaces.map((name) => import(`../locales/${language}/${name}.js`));
  for (const module of await Promise.all(modules)) addTexts(module.default);
}

/** @param {Record<string, string>} more */
export const addTexts = (more) => Object.assign(texts, more);

/** @param {string} key */
export const hasText = (key) => key in texts || `${key}.other` in texts;

/**
 * The text of a key, with its {placeholders} filled. With a `count`, the keys `KEY.one` and
 * `KEY.other` are used if they exist.
 * @param {string} key
 * @param {Record<string, string | number>} [values]
 */
export function t(key, values = {}) {
  const one = typeof values.count === "number" && plurals.select(values.count) === "one";
  const text = texts[key] ?? texts[`${key}.${one ? "one" : "other"}`];
  if (text === undefined) console.error(`No text for ${key}`);
  return (text ?? key).replace(/\{(\w+)\}/g, (_, name) => {
    const value = values[name];
    return typeof value === "number" ? formatNumber(value) : `${value}`;
  });
}

/** What to tell the player about a refusal. @param {unknown} error */
export function errorText(error) {
  const reason = error instanceof Error && "reason" in error ? error.reason : null;
  return texts[`error.${reason}`] ?? t("error.unknown");
}

/** Names the tab, with the site's name last. @param {(string | false)[]} parts */
export function setTitle(...parts) {
  const site = document.querySelector("meta[name=application-name]")?.getAttribute("content");
  document.title = [...parts, site].filter(Boolean).join(" · ");
}

/** @param {string} code */
export function switchLanguage(code) {
  setSetting("language", code);
  location.reload();
}

/** @param {number} value */
export function formatNumber(value) {
  return numbers.format(value);
}

/** A whole number with its sign: "+12", "−3" or "0". @param {number} value */
export function formatSigned(value) {
  const whole = Math.round(value);
  return ["−", "", "+"][Math.sign(whole) + 1] + formatNumber(Math.abs(whole));
}

/** @param {number} share From 0 to 1. */
export function formatPercent(share) {
  return share.toLocaleString(locale, { style: "percent" });
}

/** "4:07", or "1:04:07". @param {number} ms */
export function formatClock(ms) {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const pad = (/** @type {number} */ part) => `${part}`.padStart(2, "0");
  return `${hours ? `${hours}:${pad(minutes)}` : minutes}:${pad(seconds % 60)}`;
}

/**
 * A calendar day, the same in every time zone.
 * @param {string} date As in "2027-03-01".
 * @param {Intl.DateTimeFormatOptions} [options]
 */
export function formatDate(date, options = { dateStyle: "long" }) {
  return formatDay(Date.parse(date), { ...options, timeZone: "UTC" });
}

/** A moment's day, in the browser's zone.
 * @param {number} ms @param {Intl.DateTimeFormatOptions} options */
export function formatDay(ms, options) {
  return withFirst(new Date(ms).toLocaleDateString(locale, options));
}

/** A day and a time, in the browser's zone. @param {number} ms */
export function formatMoment(ms) {
  return withFirst(
    new Date(ms).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" }),
  );
}

/** Only before the name of a month: "01/03/2027" stays as it is. @param {string} text */
function withFirst(text) {
  return text.replace(/(^|\s)1(?=\s\p{L})/u, (first) => first + FIRST);
}
