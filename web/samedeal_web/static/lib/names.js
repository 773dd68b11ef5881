// Players' names: always text, isolated from the text around them, and told apart.

import { h, span } from "./dom.js";
import { t } from "./i18n.js";

/** @import {Player} from "#messages" */

const TAG_CHARACTERS = 4;
const REMEMBERED_NAMES = 5000;

/** The server names guests and bots in English. @param {{name: string, bot?: string}} named */
export function shownName({ name, bot }) {
  if (bot) return t(`bot.${bot}`);
  return name.replace(/^Guest (\d+)$/, (_, number) => t("guest", { number }));
}

/** Unicode's look-alike characters, fetched once names are listed. @type {Record<string, string>} */
let prototypes = {};
/** @type {Promise<void> | undefined} */
let loading;
let loaded = false;
/** @type {Map<string, string[]>} */
const looksByName = new Map();

async function loadPrototypes() {
  try {
    prototypes = await (await fetch(new URL("lookalikes.json", import.meta.url))).json();
    looksByName.clear();
    loaded = true;
  } catch {
    // Exact namesakes are still told apart, and the next list asks again.
    loading = undefined;
  }
}

/** As in UTS 39: texts that look alike come out the same. @param {string} text */
function skeleton(text) {
  const swap = (/** @type {string} */ from) => from.replace(/./gu, (c) => prototypes[c] ?? c);
  const seen = text.replace(/\p{Default_Ignorable_Code_Point}/gu, "");
  return swap(swap(seen).normalize("NFKD")).normalize("NFD");
}

/** Capitals count for nothing, yet "I" passes for "l": so a name has two looks.
 * @param {Player} player */
function looks(player) {
  const name = shownName(player);
  const found =
    looksByName.get(name) ?? [name, skeleton(name)].map((text) => skeleton(text.toLowerCase()));
  if (looksByName.size >= REMEMBERED_NAMES) looksByName.clear();
  looksByName.set(name, found);
  return found;
}

/**
 * @param {Player} player
 * @param {Player[]} [among] Those shown with them: a name that looks the same adds a piece of the id.
 */
export function playerName(player, among = []) {
  if (!player.name) return span("name muted", t("anonymous"));
  const element = span("name", h("bdi", {}, shownName(player)));
  if (player.bot) element.append(h("small", { class: "bot-mark" }, t("bot.mark")));
  const others = among.filter((other) => other.id !== player.id);
  const tagged = () => {
    const own = looks(player);
    const shared = others.some((other) => looks(other).some((look, n) => look === own[n]));
    if (shared)
      element.append(h("small", { class: "tag" }, `#${player.id.slice(0, TAG_CHARACTERS)}`));
    return shared;
  };
  if (others.length > 0 && !tagged() && !loaded) {
    loading ??= loadPrototypes();
    loading.then(tagged);
  }
  return element;
}

/** The name, leading to the player's page if they still have one.
 * @param {Player} player @param {Player[]} [among] */
export function playerLink(player, among) {
  const [name, href] = [playerName(player, among), `players/${player.id}`];
  return player.name ? h("a", { class: "player-link", href, "data-key": href }, name) : name;
}

/** A name to put in a sentence. @param {{name: string, bot?: string}} named */
export function isolated(named) {
  return named.name ? `\u2068${shownName(named)}\u2069` : t("anonymous");
}
