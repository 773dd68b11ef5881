// The code of a race or a tournament, out of whatever was typed or pasted.

import { Refused } from "../lib/api.js";
import { t } from "../lib/i18n.js";
import { codeInput, fieldWithButton, form } from "./controls.js";

const IN_LINK = /\/(?:races?|tournaments)\/([a-z0-9]{6}|[a-z0-9]{8})(?![a-z0-9])/i;
const PASTED_CHARACTERS = 1000;
/** By the length of a code. @type {Record<number, string>} */
const PAGES = { 6: "race", 8: "tournaments" };

/** "" if there is none. @param {string} text A code, a link, or a message that holds a link. */
export function codeIn(text) {
  // Undoes a phone's full-width letters, and the escapes of a link that a mail filter has wrapped.
  const plain = text
    .normalize("NFKC")
    .replace(/%([0-7][0-9a-f])/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
  const bare = plain.replace(/^.*\b(race|tournaments)\//is, "").replace(/(\w)[?#&].*/s, "$1");
  return (IN_LINK.exec(plain)?.[1] ?? bare.replace(/[^a-z0-9]/gi, "")).toUpperCase();
}

/** It takes either kind, and needs the texts of "race".
 * @param {string} label @param {string} reason Of the refusal, for what is neither. */
export function codeForm(label, reason) {
  const code = codeInput({
    id: "code",
    autocapitalize: "characters",
    maxlength: PASTED_CHARACTERS,
  });
  const go = () => {
    const typed = codeIn(code.value);
    if (!PAGES[typed.length]) throw Refused.because("not_found", reason);
    location.assign(`${PAGES[typed.length]}/${typed}`);
  };
  return form(go, fieldWithButton(label, code, t("race.join")));
}
