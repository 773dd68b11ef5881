// What the admin's views share. They show the server's own sentences, which name the cause.

import { Refused } from "../lib/api.js";
import { agrees, dialog, fill, h, p, span } from "../lib/dom.js";
import { errorText, locale } from "../lib/i18n.js";
import { smallButton } from "../site/controls.js";

/** @import {Child} from "../lib/dom.js" */

/**
 * A box that stays open until its task has gone through. Resolves with whether it did.
 * A task that has begun cannot be called back, so the box then offers no way out.
 * @param {string} title @param {Child} body @param {string} action @param {() => unknown} task
 */
export function ask(title, body, action, task) {
  const status = h("p", { class: "problem", role: "alert" });
  const run = async () => {
    const isDone = await work(task, status);
    if (!isDone && !status.isConnected) await tell(title, status);
    return isDone;
  };
  const content = h("div", { class: "stack", lang: "en" }, body, status);
  return agrees(title, content, { label: action, run }, "Cancel");
}

/** @param {() => unknown} task @param {HTMLElement} status */
async function work(task, status) {
  fill(status, span("muted", "Working… This can no longer be cancelled."));
  try {
    await task();
    return true;
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    const cause = error.reason === "offline" ? errorText(error) : error.message;
    const doubt = " It may have been done all the same: close this box to see what is stored.";
    fill(status, cause, ["offline", "store_down"].includes(error.reason) && doubt);
    return false;
  }
}

/** @param {string} title @param {Child[]} body */
export function tell(title, ...body) {
  return dialog({
    title,
    body: h("div", { class: "stack", lang: "en" }, ...body),
    actions: [{ label: "Close", value: true, kind: "primary" }],
  });
}

/** @param {(string | Node)[]} sentences */
export function findings(sentences) {
  const items = sentences.map((sentence) => h("li", {}, sentence));
  return items.length > 0 && h("ul", { class: "findings", tabindex: 0 }, items);
}

/** What a row of `.records` says: a name with its chips, and lines of detail.
 * @param {Child} name @param {Child} chips @param {Child[]} details */
export function record(name, chips, ...details) {
  const lines = details.map((detail) => detail && p("fine", detail));
  return h("div", {}, p("chips", h("b", {}, name), chips), lines);
}

/** @param {number} count @param {string} noun @param {string} [nouns] */
export function counted(count, noun, nouns = `${noun}s`) {
  return `${count.toLocaleString(locale)} ${count === 1 ? noun : nouns}`;
}

const DOUBLE_TAP_MS = 600;
/** When each toggle was last pressed. @type {Map<string, number>} */
const pressed = new Map();

/**
 * A button whose opposite is drawn in its place. That one waits a moment, or the second tap of a
 * double tap would take the step back.
 * @param {string} label @param {string} key @param {() => unknown} task
 */
export function toggle(label, key, task) {
  const press = () => {
    if (element.ariaDisabled) return;
    pressed.set(key, performance.now());
    return task();
  };
  const element = smallButton(label, press, key);
  const waitMs = (pressed.get(key) ?? -DOUBLE_TAP_MS) + DOUBLE_TAP_MS - performance.now();
  if (waitMs > 0) {
    element.ariaDisabled = "true";
    setTimeout(() => element.removeAttribute("aria-disabled"), waitMs);
  }
  return element;
}
