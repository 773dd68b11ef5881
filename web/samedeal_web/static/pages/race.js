// /race makes or finds a race, /race?quick=VARIANT gathers one, and /race/CODE is one.

import { checkVariant } from "../games/index.js";
import { ensurePlayer } from "../lib/api.js";
import { fill, useStyles } from "../lib/dom.js";
import { useTexts } from "../lib/i18n.js";
import { request } from "../lib/socket.js";
import { entrance } from "../race/entrance.js";
import { codeIn } from "../site/code.js";

/** @import {Visit} from "../lib/visit.js" */

/** @param {HTMLElement} main @param {Visit} visit */
export async function show(main, { site, params, query, signal }) {
  await Promise.all([useTexts("race", "board"), useStyles("board", "standings", "race")]);
  if (signal.aborted) return;
  if (!params[0] && !query.has("quick")) {
    fill(main, entrance(site, signal));
    if (query.has("join")) document.getElementById("code")?.focus();
    return;
  }
  const [me, { showRace }] = await Promise.all([ensurePlayer(site), import("../race/views.js")]);
  if (signal.aborted) return;
  let code = codeIn(params[0] ?? "");
  if (!params[0]) {
    const variant = checkVariant(site, query.get("quick"));
    code = (await request({ type: "race.quick", variant })).race;
    // Not a page load: a quick match keeps no place for a player who is not connected.
    history.replaceState(null, "", `race/${code}`);
  }
  await showRace(main, { site, me, code, watchOnly: query.has("watch"), signal });
}
