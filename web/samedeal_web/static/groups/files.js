import { t } from "../lib/i18n.js";
import { button } from "../site/controls.js";
import { download } from "../site/download.js";
import { icon } from "../site/icons.js";

/** Saves one of a group's tables for a spreadsheet.
 * @param {{group: string, variant: string}} of @param {"day" | "week" | "month"} period
 * @param {() => string} date Any date of that period. */
export function csvButton({ group, variant }, period, date) {
  const save = () => {
    const name = `${variant}-${period}-${period === "month" ? date().slice(0, 7) : date()}.csv`;
    return download("GET", `groups/${group}/${variant}/${date()}/${period}.csv`, name);
  };
  const label = t(`groups.csv.${period}`);
  return button([icon("download"), "CSV"], save, { class: "small", "aria-label": label });
}
