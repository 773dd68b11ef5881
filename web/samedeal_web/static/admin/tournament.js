// What an admin can do to anyone's tournament, on its own page.

import { api } from "../lib/api.js";
import { div, fill, h, toast } from "../lib/dom.js";
import { field } from "../lib/elements.js";
import { panel, smallButton } from "../site/controls.js";
import { nameInput } from "../site/naming.js";
import { ask } from "./parts.js";

/** @import {Watch} from "../tournament/watch.js" */

/** @param {Watch} watch */
export function adminPanel(watch) {
  const { code } = watch;
  let { featured } = watch.tournament;
  const change = (/** @type {object} */ fields) =>
    api("PATCH", `admin/tournaments/${code}`, fields);

  const featureLabel = () => (featured ? "Take off the home page" : "Put on the home page");
  const feature = smallButton(featureLabel(), async () => {
    const about = featured ? "Its entrants still see it there." : "Every visitor will see it.";
    const task = () => change({ featured: !featured });
    if (!(await ask(featureLabel(), h("p", {}, about), "Confirm", task))) return;
    featured = !featured;
    fill(feature, featureLabel());
    toast("Done.");
  });
  const rename = smallButton("Replace its name", async () => {
    const name = field("Name", nameInput({ value: watch.tournament.name }));
    await ask("Replace its name", name, "Save", () => change({ name: name.input.value }));
    await watch.refresh();
  });
  const cancel = smallButton("Stop it", async () => {
    const about = h("p", {}, "It is called off for everyone, and nobody gets a medal.");
    await ask("Stop this tournament", about, "Call it off", () => change({ cancel: true }));
    await watch.refresh();
  });
  const element = panel("Admin", div("row", !watch.tournament.group && feature, rename, cancel));
  element.lang = "en";
  return element;
}
