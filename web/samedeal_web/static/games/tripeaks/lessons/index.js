/** The keys of the lessons' texts, and the positions that they picture. */

/** @param {string[]} rows "-" is a place whose card is gone
 * @param {string} top of the waste @param {number} stock */
const peaks = (rows, top, stock) => ({
  peaks: rows.flatMap((row) => row.split(" ")).map((card) => (card === "-" ? null : card)),
  waste: [top],
  stock,
  streak: 0,
});

/** @type {import("../../types.js").Lessons} */
export default {
  rules: [
    {
      key: "goal",
      view: peaks(
        ["? ? ?", "? ? ? ? ? ?", "? ? ? ? ? ? ? ? ?", "QD 3C 8S KH 5D JC 2H 9D 4S AC"],
        "7H",
        23,
      ),
      move: "8S",
    },
    { key: "stock" },
  ],
  tips: [
    {
      key: "streak",
      view: peaks(
        ["? ? ?", "? ? ? ? ? ?", "? ? 9C ? ? ? ? KD ?", "4D 6S - - 7D 8H TS - - 2C"],
        "5H",
        18,
      ),
      move: "6S",
    },
    {
      key: "uncover",
      view: peaks(
        ["? ? ?", "? ? ? ? ? ?", "? ? ? 2S ? ? ? ? 5C", "3H 8D JS - - 4C - JH - -"],
        "QC",
        15,
      ),
      move: "JH",
    },
    { key: "next" },
    { key: "last" },
    { key: "three" },
  ],
  questions: ["wrap", "suits", "winnable", "score"],
};
