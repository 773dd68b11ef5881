/** The keys of the lessons' texts, and the positions that they picture. */

/** @param {number[]} down @param {string[]} columns @param {object} rest */
const columnsOf = (down, columns, rest) => ({
  down,
  columns: columns.map((cards) => cards.split(" ").filter(Boolean)),
  draw_size: 1,
  redeals: true,
  ...rest,
});

/** @type {import("../../types.js").Lessons} */
export default {
  isCropped: true,
  rules: [
    {
      key: "terms",
      view: columnsOf([0, 1, 1, 2, 4, 5, 6], ["KS QH", "7C", "4D", "8H", "JD", "3S", "9C"], {
        foundations: [0, 0, 2, 1],
        waste: ["5S"],
        stock: 21,
      }),
      move: "7C:4",
    },
    { key: "moves" },
  ],
  tips: [
    {
      key: "partial",
      view: columnsOf([0, 1, 0, 2, 3, 4, 5], ["KC", "7S 6H 5C", "JD", "6D", "QS", "9H", "TC"], {
        foundations: [1, 2, 5, 0],
        waste: ["4S"],
        stock: 19,
      }),
      move: "5C:4",
    },
    {
      key: "kings",
      view: columnsOf([0, 0, 2, 3, 3, 4, 5], ["", "9S 8D", "QC", "4H", "KH", "6C", "TS"], {
        foundations: [2, 1, 0, 1],
        waste: ["KS"],
        stock: 23,
      }),
      move: "KH:1",
    },
    {
      key: "three",
      view: columnsOf([0, 1, 2, 2, 3, 5, 6], ["TD", "8S", "5H", "KC", "JS", "3D", "QS"], {
        foundations: [1, 0, 1, 0],
        waste: ["2S", "9D", "7H"],
        stock: 21,
        draw_size: 3,
      }),
      move: "7H:2",
    },
  ],
  questions: ["variants", "winnable", "score"],
};
