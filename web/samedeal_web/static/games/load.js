/** Loads what one game needs, and nothing of the others. */

import { loadStyle } from "../lib/dom.js";
import { addTexts, language, useTexts } from "../lib/i18n.js";
import { VARIANTS } from "./index.js";

/** @param {string} variant @returns {Promise<import("./types.js").Family>} */
export async function loadFamily(variant) {
  const about = VARIANTS[variant];
  const sheets = ["../css/game", "../css/screen", "../css/settings", `./${about.family}/style`];
  const [rules, { layout }, reasons, words] = await Promise.all([
    import(`./${about.family}/predict.js`),
    import(`./${about.family}/layout.js`),
    import(`./${about.family}/reasons/${language}.js`),
    import(`./${about.family}/words/${language}.js`),
    useTexts("game", "result", "settings"),
    ...sheets.map((sheet) => loadStyle(new URL(`${sheet}.css`, import.meta.url))),
  ]);
  addTexts({ ...reasons.default, ...words.default });
  return { about, rules, layout };
}
