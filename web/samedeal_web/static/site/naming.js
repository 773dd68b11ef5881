// Choosing a name, for a player or a group.

import { rename } from "../lib/api.js";
import { agrees, h, toast } from "../lib/dom.js";
import { field } from "../lib/elements.js";
import { t } from "../lib/i18n.js";
import { shownName } from "../lib/names.js";
import { attempt, fieldWithButton, form } from "./controls.js";

/** @import {Attributes} from "../lib/dom.js" */
/** @import {Site} from "#messages" */

/** The server counts the characters: `maxlength` would count UTF-16 units.
 * @param {Attributes} [attributes] */
export function nameInput(attributes) {
  return h("input", { required: true, dir: "auto", autocomplete: "off", ...attributes });
}

/** Shown until the player has chosen a name. @param {Site} site @param {() => unknown} onNamed */
export function nameForm(site, onNamed) {
  if (site.me ? site.me.named : site.signup !== "open") return null;
  const input = nameInput({ placeholder: site.me && shownName(site.me) });
  const element = form(
    async () => {
      await rename(site, input.value);
      toast(t("name.saved"));
      element.remove();
      await onNamed();
    },
    fieldWithButton(t("name.ask"), input, t("save")),
  );
  return element;
}

/**
 * Resolves with whether a new name was saved.
 * @param {{title: string, label: string, name: string, save: (name: string) => unknown}} question
 */
export function askName({ title, label, name, save }) {
  const input = nameInput({ value: name });
  const problem = h("p", { class: "problem", role: "alert" });
  const run = () =>
    attempt(
      () => save(input.value),
      (text) => problem.replaceChildren(text),
    );
  const answered = agrees(title, [field(label, input), problem], { label: t("save"), run });
  input.select();
  return answered;
}
