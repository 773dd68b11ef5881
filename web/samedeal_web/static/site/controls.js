// The site's buttons, fields and questions. Each shows a refusal in the player's language.

import { Refused } from "../lib/api.js";
import { agrees, div, h, toast } from "../lib/dom.js";
import { field } from "../lib/elements.js";
import { errorText, t } from "../lib/i18n.js";
import { isolated } from "../lib/names.js";
import { icon } from "./icons.js";

/** @import {Attributes, Child} from "../lib/dom.js" */

/**
 * Resolves with whether the task went through.
 * @param {() => unknown} task
 * @param {(text: string) => void} [report]
 */
export async function attempt(task, report = toast) {
  try {
    await task();
    return true;
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    report(errorText(error));
    return false;
  }
}

/** Another tab or device may have changed things meanwhile. A refusal leaves the page as it is.
 * @param {() => unknown} look @param {AbortSignal} signal */
export function onReturn(look, signal) {
  const onVisible = () => document.hidden || attempt(look, () => {});
  document.addEventListener("visibilitychange", onVisible, { signal });
}

/** A second tap does nothing while the first is under way. @param {() => Promise<unknown>} task */
export function oneAtATime(task) {
  return async (/** @type {Event} */ event) => {
    event.preventDefault();
    const { classList } = /** @type {Element} */ (event.currentTarget);
    if (classList.contains("busy")) return;
    classList.add("busy");
    await task().finally(() => classList.remove("busy"));
  };
}

/** @param {Child} label @param {() => unknown} task @param {Attributes} [attributes] */
export function button(label, task, attributes) {
  return h(
    "button",
    { type: "button", onclick: oneAtATime(() => attempt(task)), ...attributes },
    label,
  );
}

/** @param {string} label @param {() => unknown} task @param {string} [key] For `keepingFocus`. */
export function smallButton(label, task, key) {
  return button(label, task, { class: "small", "data-key": key });
}

/** A row of a `.list` that leads somewhere. @param {string} href @param {Child} label */
export function listLink(href, label) {
  return h("li", {}, h("a", { href, "data-key": href }, label, icon("forward")));
}

/** A form that shows a refusal below its fields. @param {() => unknown} task @param {Child[]} fields */
export function form(task, ...fields) {
  const problem = h("p", { class: "problem", role: "alert" });
  const onsubmit = oneAtATime(() => {
    problem.replaceChildren();
    return attempt(task, (text) => problem.append(text));
  });
  return h("form", { class: "stack", onsubmit }, ...fields, problem);
}

/** A field with its button beside it.
 * @param {string} label @param {HTMLElement} control @param {string} action @param {string} [kind] */
export function fieldWithButton(label, control, action, kind) {
  return div("beside", field(label, control), h("button", { class: kind }, action));
}

/** For codes, which a phone's keyboard must leave alone. @param {Attributes} [attributes] */
export function codeInput(attributes) {
  const plain = {
    autocomplete: "off",
    autocapitalize: "off",
    autocorrect: "off",
    spellcheck: "false",
  };
  return h("input", { class: "code", required: true, maxlength: 128, ...plain, ...attributes });
}

/**
 * One of a few, all in view. The parameters are those of `select`.
 * @param {string} label @param {string[][]} options @param {string} value
 * @param {(value: string) => unknown} onChange
 */
export function choice(label, options, value, onChange) {
  const radios = options.map(([option, text]) => {
    const onchange = () => onChange(option);
    const radio = h("input", { type: "radio", name: label, checked: option === value, onchange });
    return h("label", {}, radio, text);
  });
  return h("fieldset", { class: "choice" }, h("legend", {}, label), div("pills", radios));
}

/** Links to other views of this page.
 * @param {string} label @param {{text: string, href: string, current: boolean}[]} views */
export function tabs(label, views) {
  const links = views.map(({ text, href, current }) =>
    h("a", { href, "aria-current": current && "true" }, text),
  );
  return h("nav", { class: "pills", "aria-label": label }, links);
}

/** @param {string} title @param {Child[]} content */
export function panel(title, ...content) {
  return h("section", { class: "panel stack" }, h("h2", {}, title), ...content);
}

/** Ask before a step that is hard to take back.
 * @param {string} title @param {string} consequence @param {string} [action] */
export function confirmed(title, consequence, action = title) {
  return agrees(title, h("p", {}, consequence), { label: action, kind: "danger" });
}

/** Puts a player out of a race, a tournament or a group, after asking.
 * @param {{name: string}} player @param {string} consequence @param {() => unknown} remove */
export function removeButton(player, consequence, remove) {
  const label = t("site.removeName", { name: isolated(player) });
  const task = async () => (await confirmed(label, consequence, t("site.remove"))) && remove();
  return button(icon("cross"), task, { class: "remove", "aria-label": label, title: label });
}

/** It needs the texts of "race". @param {{name: string}} player @param {() => Promise<unknown>} readmit */
export function readmitButton(player, readmit) {
  const name = isolated(player);
  const label = t("race.readmit", { name });
  const task = () => readmit().then(() => toast(t("race.readmitted", { name })));
  return button("↩\ufe0e", task, { class: "remove readmit", "aria-label": label, title: label });
}
