/** How to play a game, with pictures that the real table draws. */

import { offeredGames, VARIANTS } from "../games/index.js";
import { loadFamily } from "../games/load.js";
import { Refused } from "../lib/api.js";
import { div, fill, h, p, useStyles } from "../lib/dom.js";
import { linkButton } from "../lib/elements.js";
import { addTexts, language, setTitle, t, useTexts } from "../lib/i18n.js";
import { tabs } from "../site/controls.js";
import { Table } from "../table/table.js";

/** @import {Family, Lesson, Lessons} from "../games/types.js" */

/** On offer or not. @param {string} family */
const variantsOf = (family) =>
  Object.keys(VARIANTS).filter((variant) => VARIANTS[variant].family === family);

/** @param {Family} family @param {Lesson} lesson @param {AbortSignal} signal */
function picture({ about: { family: name }, rules, layout }, { key, view, move = "" }, signal) {
  const table = new Table(layout);
  table.onDraw.add(() => table.point(rules.route(move)));
  table.show(view);
  signal.addEventListener("abort", () => table.destroy());
  const caption = t(`learn.${name}.${key}.picture`);
  return h(
    "figure",
    {},
    h("div", { class: `felt picture ${name}`, "aria-hidden": "true" }, table.element),
    h("figcaption", {}, caption),
  );
}

/** @param {Family} family @param {Lesson} lesson @param {AbortSignal} signal */
function section(family, lesson, signal) {
  const key = `learn.${family.about.family}.${lesson.key}`;
  const text = h("div", {}, h("h3", {}, t(key)), h("p", {}, t(`${key}.text`)));
  return div("lesson", text, lesson.view && picture(family, lesson, signal));
}

/** @param {HTMLElement} main @param {import("../lib/visit.js").Visit} visit */
export async function show(main, { site, params, query, signal }) {
  const games = offeredGames(site);
  const name = params[0] ?? games[0].family;
  const variants = variantsOf(name);
  if (!variants.length) throw Refused.because("not_found", "no_route");
  const [loaded, lessons, texts] = await Promise.all([
    loadFamily(variants[0]),
    import(`../games/${name}/lessons/index.js`),
    import(`../games/${name}/lessons/${language}.js`),
    useTexts("learn"),
    useStyles("learn"),
  ]);
  if (signal.aborted) return;
  addTexts(texts.default);
  /** @type {Lessons} */
  const { rules, tips, questions, isCropped } = lessons.default;
  /** A game with long columns keeps the room that it has in play, and the frame crops it.
   * @type {Family["layout"]} */
  const layout = (view, room) =>
    loaded.layout(view, isCropped ? { ...room, height: room.width } : room);
  const family = { ...loaded, layout };
  const choices = games.find((game) => game.family === name)?.variants ?? [];
  const playable = choices.find((variant) => variant === query.get("variant")) ?? choices[0];
  const pages = games.map(({ family }) => ({
    text: t(`variant.${variantsOf(family)[0]}`),
    href: `learn/${family}`,
    current: family === name,
  }));
  /** @param {string} title @param {Lesson[]} lessons */
  const part = (title, lessons) =>
    h(
      "section",
      {},
      h("h2", {}, t(title)),
      lessons.map((lesson) => section(family, lesson, signal)),
    );
  setTitle(t(`learn.${name}`));
  const opening = div(
    "stack",
    pages.some(({ current }) => !current) && tabs(t("label.game"), pages),
    h("h1", {}, t(`learn.${name}`)),
    p("muted", t(`rule.${name}`)),
    playable && p("row", linkButton(t("learn.practise"), `play/${playable}`, "primary")),
  );
  const asked = questions.map((key) => ({ key }));
  fill(
    main,
    h(
      "article",
      { class: "page medium learn" },
      opening,
      part("learn.rules", rules),
      part("learn.tips", tips),
      part("learn.questions", asked),
    ),
  );
}
