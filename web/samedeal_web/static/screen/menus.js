/** The table's two dialogs: a new deal, and the settings. */

import { VARIANTS } from "../games/index.js";
import { BOT_LEVELS } from "../lib/bots.js";
import { dialog, div, fill, h } from "../lib/dom.js";
import { difficultyOptions, gameOptions, link, select, tick } from "../lib/elements.js";
import { LANGUAGES, language, switchLanguage, t } from "../lib/i18n.js";
import { setSetting, setting } from "../lib/settings.js";
import { numberField } from "../site/number-field.js";
import { asked, go, playPath } from "./links.js";
import { ownText } from "./words.js";

/** @import {Game, Site} from "#messages" */
/** @typedef {"fourColour" | "leftHanded" | "closedColumns" | "sound" | "autoPlay" | "hideClock"
 *   | "askBeforeHelp" | "neverPeek" | "winnableOnly" | "sendHome"} Switch */

/** @param {Switch} name */
function settingTick(name) {
  const box = tick(t(`setting.${name}`), { checked: setting(name) });
  box.input.addEventListener("change", () => setSetting(name, box.input.checked));
  return box;
}

/** @param {"theme" | "largeIndex"} name @param {string[]} values */
function settingChoice(name, values) {
  const choices = values.map((value) => [value, t(`choice.${value}`)]);
  return select(t(`setting.${name}`), choices, setting(name), (value) => setSetting(name, value));
}

/** Radio buttons that show what they choose.
 * @param {"back" | "felt"} name @param {string[]} values */
function samples(name, values) {
  const options = values.map((value) =>
    h(
      "label",
      {},
      h("input", {
        type: "radio",
        name,
        class: `sample-${name}`,
        [`data-${name}`]: value,
        checked: value === setting(name),
        onchange: () => setSetting(name, value),
      }),
      t(`${name}.${value}`),
    ),
  );
  return h("fieldset", { class: "samples" }, h("legend", {}, t(`setting.${name}`)), options);
}

/** Goes to a fresh solo game.
 * @param {string} variant @param {string | null} difficulty @param {string | null} level of a bot
 * @param {string | null} [seed] */
export const dealAnew = (variant, difficulty, level, seed = null) =>
  go(playPath(variant, { new: "1", seed, difficulty, ghost: level && "bot", level }));

/** @param {Site} site @param {Game} current @param {() => void} restart */
export async function chooseDeal(site, { variant, deal }, restart) {
  const game = select(t("label.game"), gameOptions(site), variant, offerNumber);
  const levels = difficultyOptions(t("deal.any"));
  const level = select(t("label.difficulty"), levels, asked("difficulty") ?? "");
  const bots = BOT_LEVELS.map((each) => [each, t(`bot.${each}`)]);
  const rival = select(t("deal.rival"), [["", t("deal.alone")], ...bots], deal.bot ?? "");
  const winnable = settingTick("winnableOnly");
  const numbering = h("div", { class: "stack", oninput: follow });
  /** @type {ReturnType<typeof numberField> | undefined} */
  let number;
  const isByNumber = () => Boolean(number?.input.value.trim());

  /** @param {string} chosen */
  function offerNumber(chosen) {
    number = VARIANTS[chosen].numbered && numberField(chosen);
    fill(numbering, number?.label, number?.problem).hidden = !number;
    follow();
  }
  function follow() {
    winnable.hidden = level.hidden = isByNumber();
    level.input.disabled = isByNumber() || !setting("winnableOnly");
  }
  winnable.addEventListener("change", follow);
  offerNumber(variant);
  const run = () => !isByNumber() || Boolean(number?.seed());
  const chosen = await dialog({
    title: t("game.deal"),
    body: [game, numbering, level, rival, winnable],
    actions: [
      { label: t("cancel"), value: "" },
      { label: t("game.restart"), value: "restart" },
      { label: t("deal.deal"), value: "deal", kind: "primary", run },
    ],
  });
  if (chosen === "restart") restart();
  if (chosen !== "deal") return;
  const difficulty = level.input.disabled ? null : level.input.value;
  dealAnew(game.input.value, difficulty, rival.input.value, isByNumber() ? number?.seed() : null);
}

/** @param {string} variant */
export function editSettings(variant) {
  const { family, ...own } = VARIANTS[variant];
  /** @type {Switch[]} */
  const switches = ["fourColour", "leftHanded", "sound", "hideClock", "askBeforeHelp"];
  if (!own.hidesNothing) switches.push("neverPeek");
  switches.push(...(own.switches ?? []));
  const keys = ["arrows", "enter", ...(own.hidesNothing ? [] : ["space"])];
  keys.push("undo", "redo", "pause", "hint", "read", ...(own.keys ?? []));
  const keyList = keys.map((key) => h("li", {}, ownText(family, `keys.${key}`)));
  return dialog({
    title: t("game.settings"),
    body: [
      div(
        "choices",
        settingChoice("theme", ["auto", "light", "dark"]),
        settingChoice("largeIndex", ["auto", "on", "off"]),
        select(t("setting.language"), Object.entries(LANGUAGES), language, switchLanguage),
      ),
      div(
        "choices",
        samples("back", ["blue", "red", "night"]),
        samples("felt", ["green", "blue", "wine"]),
      ),
      h("div", {}, switches.map(settingTick)),
      h("details", { class: "keys" }, h("summary", {}, t("keys.title")), h("ul", {}, keyList)),
      link(t("game.learn"), `learn/${family}?variant=${variant}`),
    ],
    actions: [{ label: t("close"), value: true, kind: "primary" }],
  });
}
