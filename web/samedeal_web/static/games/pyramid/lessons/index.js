/** The keys of the lessons' texts, and the positions that they picture. */

const UPPER_ROWS = "4D  JC 2S  9H KD 5C  TS 3H 8D AC  7C QH 6S 2D 9C  JD 5H KC 8S 4C TH";

/** @param {string} lastRow "-" is a place whose card is gone
 * @param {string} top of the stock @param {string[]} waste */
const tableOf = (lastRow, top, waste) => ({
  pyramid: `${UPPER_ROWS} ${lastRow}`.split(/ +/).map((card) => (card === "-" ? null : card)),
  stock: 24 - waste.length,
  top,
  waste,
  redeals: 2,
});

/** @type {import("../../types.js").Lessons} */
export default {
  rules: [
    { key: "goal", view: tableOf("3S QD 6H 9D 7S KH AS", "5D", []), move: "6H+7S" },
    { key: "stock", view: tableOf("3S - - 9D - - -", "8C", ["5D", "JS"]), move: "5H+8C" },
  ],
  tips: [
    { key: "both" },
    { key: "count", view: tableOf("3S - - 9D - - -", "9S", ["5D", "JS"]), move: "4C+9D" },
    { key: "kings" },
    { key: "order" },
  ],
  questions: ["values", "leftover", "winnable", "score"],
};
