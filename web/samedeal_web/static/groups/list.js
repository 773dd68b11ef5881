import { api } from "../lib/api.js";
import { div, fill, h, p, span } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { isolated } from "../lib/names.js";
import { listLink, onReturn, panel, smallButton } from "../site/controls.js";

/** @import {GroupName, MyGroups} from "#messages" */

/** The player's groups, and word of those that they were removed from. It follows both.
 * @param {MyGroups} first @param {AbortSignal} [signal] none for a visitor who is no player yet */
export function groupList(first, signal) {
  const element = div("stack");
  let shown = "";
  /** @param {MyGroups} mine */
  function draw(mine) {
    if (shown === JSON.stringify(mine)) return;
    shown = JSON.stringify(mine);
    const rows = mine.groups.map(({ id, name }) =>
      listLink(`groups/${id}`, span("name", h("bdi", {}, name))),
    );
    const none = p("muted", t("groups.none"));
    fill(
      element,
      mine.removed_from.map(removalNote),
      panel(t("groups.mine"), rows.length ? h("ul", { class: "list" }, rows) : none),
    );
  }
  draw(first);
  if (signal) onReturn(async () => draw(await api("GET", "me/groups")), signal);
  return element;
}

/** @param {GroupName} group */
function removalNote(group) {
  const dismiss = async () => {
    await api("DELETE", `me/groups/${group.id}/removal`);
    note.remove();
  };
  const note = h(
    "div",
    { class: "panel spread", role: "status" },
    h("p", {}, t("groups.removed", { name: isolated(group) })),
    smallButton(t("groups.dismiss"), dismiss),
  );
  return note;
}
