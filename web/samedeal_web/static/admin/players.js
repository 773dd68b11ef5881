// Finding players, and what can be done about one.

import { api } from "../lib/api.js";
import { div, fill, h } from "../lib/dom.js";
import { attempt, choice, fieldWithButton, form, panel } from "../site/controls.js";
import { accountRow } from "./account.js";
import { flaggedPanel } from "./flagged.js";
import { counted } from "./parts.js";

/** @import {Visit} from "../lib/visit.js" */
/** @import {Account} from "#messages" */

const STANDINGS = [
  ["", "Everyone"],
  ["hidden", "Hidden"],
  ["banned", "Banned"],
];

/** @param {Visit} visit */
export async function view({ query }) {
  let only = "";
  const text = h("input", { maxlength: 128, autocomplete: "off", value: query.get("text") });
  const count = h("p", { class: "fine", role: "status" });
  const list = h("ul", { class: "records" });
  const search = () => `${new URLSearchParams({ text: text.value, only })}`;
  let latest = "";
  const find = async () => {
    const asked = search();
    latest = asked;
    /** @type {{players: Account[]}} */
    const { players } = await api("GET", `admin/players?${asked}`);
    if (asked !== latest) return;
    fill(count, `${counted(players.length, "player")}; at most 50, those seen last first.`);
    fill(
      list,
      players.map((account) => accountRow(account, flagged.update)),
    );
  };
  const filter = choice("Show", STANDINGS, only, (chosen) => {
    only = chosen;
    attempt(find);
  });
  const lookUp = async (/** @type {string} */ id) => {
    const [everyone] = filter.getElementsByTagName("input");
    everyone.checked = true;
    only = "";
    text.value = id;
    await find();
    text.focus();
  };
  const flagged = flaggedPanel(query.get("date"), lookUp, find);
  await find();
  const panels = [
    panel("Players", form(find, fieldWithButton("Name or id", text, "Find")), filter, count, list),
    flagged.element,
  ];
  return div("desk stack", query.has("date") ? panels.reverse() : panels);
}
