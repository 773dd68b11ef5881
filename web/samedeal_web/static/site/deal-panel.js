// A secret deal's commitment, and its seed once that is public. It needs the texts of "race".

import { div, h, p } from "../lib/dom.js";
import { linkButton } from "../lib/elements.js";
import { t } from "../lib/i18n.js";
import { panel } from "./controls.js";

/** @typedef {{variant: string, commitment: string | null, seed: string | null}} Dealt */

/** @param {Dealt} deal */
export function commitmentLine({ commitment }) {
  return p(
    "field",
    h("span", {}, t("race.commitment")),
    h("code", { class: "commitment" }, commitment),
  );
}

/** @param {Dealt} deal */
export const checkPath = ({ variant, seed, commitment }) =>
  `check/${variant}?${new URLSearchParams({ seed: seed ?? "", commitment: commitment ?? "" })}`;

/** Once its seed is public. @param {Dealt} deal @param {string | false | null} [game] The player's own. */
export function dealPanel(deal, game) {
  const seed = deal.seed ?? "";
  const alone = `play/${deal.variant}?${new URLSearchParams({ seed })}`;
  return panel(
    t("race.deal"),
    p("field", h("span", {}, t("race.seed")), h("code", { class: "seed" }, seed)),
    commitmentLine(deal),
    div(
      "row",
      linkButton(t("site.check"), checkPath(deal), "small"),
      game && linkButton(t("race.review"), `replay/${game}?review=1`, "small"),
      linkButton(t("race.practise"), alone, "small"),
    ),
  );
}
