// What any page may need to know of Pyramid. The rest of this folder loads when it is played.

/** @type {import("../types.js").About} */
export default {
  family: "pyramid",
  variants: { pyramid: {} },
  dealt: 28,
  topScore: 280,
  parInMoves: true,
  lowestWin: 280,
  learntAtScore: 40,
  figures: ["redeals"],
  keys: ["talon"],
  picture: [31, 14, 48, -3, 31, 65].map((left, n) => ({
    code: ["KD", "QS", "AH", "6D", "7C", "5H"][n],
    style: { top: `${[0, 25, 25][n] ?? 50}%`, left: `${left}%`, width: "37%" },
  })),
  texts: {
    en: {
      "variant.pyramid": "Pyramid",
      "variant.pyramid.about": "Pair the cards that add up to 13.",
      "rule.pyramid":
        "Clear the pyramid: tap two free cards that add up to 13. A is 1, J 11, Q 12, and K goes alone.",
      "learn.pyramid": "How to play Pyramid",
    },
    fr: {
      "variant.pyramid": "Pyramide",
      "variant.pyramid.about": "Associez les cartes dont la somme fait 13.",
      "rule.pyramid":
        "Videz la pyramide : touchez deux cartes libres qui font 13. A vaut 1, V 11, D 12, et R part seul.",
      "learn.pyramid": "Comment jouer à Pyramide",
    },
    pt: {
      "variant.pyramid": "Pirâmide",
      "variant.pyramid.about": "Junte as cartas que somam 13.",
      "rule.pyramid":
        "Limpe a pirâmide: toque em duas cartas livres que somem 13. A vale 1, J 11, Q 12, e K sai sozinho.",
      "learn.pyramid": "Como jogar Pirâmide",
    },
  },
};
