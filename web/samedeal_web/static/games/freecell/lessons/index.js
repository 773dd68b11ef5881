/** The keys of the lessons' texts, and the positions that they picture. */

/** @param {string} columns parted by commas @param {number[]} foundations @param {string[]} held */
const tableOf = (columns, foundations, held = []) => ({
  columns: columns.split(", ").map((cards) => cards.split(" ")),
  cells: [0, 1, 2, 3].map((n) => held[n] ?? null),
  foundations,
});

/** @type {import("../../types.js").Lessons} */
export default {
  isCropped: true,
  rules: [
    {
      key: "terms",
      view: tableOf(
        "6C KD JS 9H, 5S QH 7D TS, 6H 8C KS QD, 9D 6S JH 8S, " +
          "KC 6D 7C TD, 7S QC 8H JC, TH 7H JD KH, TC 8D QS 9C",
        [5, 5, 5, 4],
        ["9S"],
      ),
      move: "9H:2",
    },
    { key: "moves" },
    {
      key: "runs",
      view: tableOf(
        "6C TH 9S 8D, 6S KD 7C JS, 6H 8C KS QD, 9D 6D JH 8S, " +
          "KC 7D TD, 7S QC 8H JC, 9H 7H JD KH, TC QS 9C",
        [5, 5, 5, 5],
        ["TS", "QH"],
      ),
      move: "TH:2",
    },
  ],
  tips: [
    {
      key: "dig",
      view: tableOf(
        "KD 9S 7C QH, 7D TH KS, 8H JC 9D, 7S QD 8C JH, KC 8D TD, 8S QC 9H, TS JD KH, TC QS 9C JS",
        [6, 6, 7, 6],
      ),
      move: "QH:2",
    },
    { key: "cells" },
    {
      key: "column",
      view: tableOf(
        "7C KD 9S QH, 7D TH 8C KS, 9D, 7S QD JC JH, 8H KC 8D TD, 8S QC 9H TS, JS JD KH, TC QS 9C",
        [6, 6, 7, 6],
      ),
      move: "9D:6",
    },
    { key: "even" },
  ],
  questions: ["winnable", "number", "score", "undo", "solver"],
};
