// The player's table, with the live standings beside it.

import { rename } from "../lib/api.js";
import { div, h, inform } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { contestAside } from "../screen/aside.js";
import { mountGame } from "../screen/screen.js";
import { button, confirmed, smallButton } from "../site/controls.js";
import { askName } from "../site/naming.js";
import { endButton, leaveFor } from "./parts.js";
import { standings } from "./standings.js";

/** @import {Game} from "#messages" */
/** @import {Seat} from "./seat.js" */

/** @param {Seat} seat */
function chooseName(seat) {
  const save = (/** @type {string} */ name) => rename(seat.site, name).then(seat.renamed);
  return askName({ title: t("name.label"), label: t("name.ask"), name: "", save });
}

/** @param {Seat} seat */
export function playing(seat) {
  const beside = standings(seat, { removable: false });
  const everyone = standings(seat, { removable: true });
  const end = endButton(seat);
  const leave = async () => {
    const about = t(seat.hosting ? "race.leave.hosting" : "race.leave.about");
    if (!(await confirmed(t("race.leave.title"), about, t("race.leave")))) return;
    await leaveFor(seat);
  };
  const showEveryone = () => {
    everyone.update();
    const buttons = div("row", end, button(t("race.leave"), leave));
    inform(t("race.standings"), [buttons, everyone.element]);
  };
  const aside = contestAside(beside.element, t("race.all"), showEveryone);
  const element = div("race-table");
  let game = /** @type {Game} */ (seat.game);
  document.body.dataset.layout = "table";
  const { site, signal, msLeft } = seat;
  const mounted = mountGame(element, game, { site, signal, aside, msLeft });
  const hidden = h("span", {}, t("race.hiddenYou"));
  // Whoever is dealt into a rematch has seen no lobby.
  const naming = smallButton(t("name.ask"), () => chooseName(seat).then(update));
  /** @type {HTMLElement | null} */
  let notice = null;

  const update = () => {
    beside.update();
    if (everyone.element.isConnected) everyone.update();
    end.hidden = !seat.hosting;
    const unnamed = seat.race.host && !site.me?.named;
    const wanted = seat.is("hidden") ? hidden : unnamed ? naming : null;
    if (wanted !== notice) mounted.then((screen) => screen.setNotice(wanted));
    notice = wanted;
    if (!seat.game || seat.game === game) return;
    game = seat.game;
    mounted.then((screen) => screen.update(game));
  };
  const destroy = () => {
    delete document.body.dataset.layout;
    mounted.then((screen) => screen.destroy());
  };
  return { element, update, destroy };
}
