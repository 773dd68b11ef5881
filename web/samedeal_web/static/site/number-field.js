// The box that takes a deal's number.

import { VARIANTS } from "../games/index.js";
import { h } from "../lib/dom.js";
import { field } from "../lib/elements.js";
import { t } from "../lib/i18n.js";

// A point or a comma may only part thousands, so that "1.5" is not taken for 15.
const WHOLE = /^(\d+|\d{1,3}([.,'’]\d{3})+)$/;

/** @param {string} variant one that has numbered deals */
export function numberField(variant) {
  const { family, numbered: { prefix, last } = { prefix: "", last: 0 } } = VARIANTS[variant];
  const id = `number-problem-${variant}`;
  const problem = h("p", { id, class: "problem", role: "alert" });
  const input = h("input", {
    type: "text",
    inputmode: "numeric",
    autocomplete: "off",
    placeholder: t("number.range", { last }),
    "aria-describedby": id,
    oninput: () => complain(""),
  });

  /** @param {string} text */
  function complain(text) {
    problem.textContent = text;
    input.ariaInvalid = `${text !== ""}`;
  }

  /** The seed of the number typed. If there is none, it says why. */
  function seed() {
    const typed = input.value.normalize("NFKC").replace(/\s/g, "").replace(/^#/, "");
    const number = WHOLE.test(typed) ? Number(typed.replace(/\D/g, "")) : null;
    if (number && number <= last) return `${prefix}${number}`;
    complain(t(number === null ? "number.digits" : "number.beyond", { last }));
    input.focus();
    return null;
  }

  return { label: field(t(`numbered.${family}`), input), input, problem, seed };
}
