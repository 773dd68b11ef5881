// Sharing that also works on plain HTTP, where browsers have no share sheet and no clipboard API.

import { agrees, h, toast } from "./dom.js";
import { t } from "./i18n.js";

/** @param {string} text May be empty. @param {string} url Absolute: begin it with `site.url`. */
export async function share(text, url) {
  if (navigator.share && matchMedia("(pointer: coarse)").matches) {
    try {
      return await navigator.share({ text, url });
    } catch (error) {
      if (error instanceof DOMException && error.name === "AbortError") return;
    }
  }
  await copy(text ? `${text}\n${url}` : url);
}

/** To the clipboard if there is one, or else selected in a box. @param {string} text */
export async function copy(text) {
  // A toast would be hidden behind an open dialog.
  if (navigator.clipboard && !document.querySelector("dialog:modal")) {
    const copied = await navigator.clipboard.writeText(text).then(
      () => true,
      () => false,
    );
    if (copied) return toast(t("share.copied"));
  }
  const field = h("textarea", { readonly: true, rows: 5, "aria-label": t("share.text") }, text);
  const run = () => {
    field.select();
    const copied = document.execCommand("copy");
    if (copied) toast(t("share.copied"));
    return copied;
  };
  const closed = agrees(t("share.title"), field, { label: t("copy"), run }, t("close"));
  field.select();
  await closed;
}
