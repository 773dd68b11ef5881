// What any page may need to know of TriPeaks. The rest of this folder loads when it is played.

/** @type {import("../types.js").About} */
export default {
  family: "tripeaks",
  variants: { tripeaks: {} },
  dealt: 28,
  topScore: 466,
  lowestWin: 88,
  learntAtScore: 6,
  figures: ["streak"],
  picture: [31, 14, 48, -3, 31, 65].map((left, n) => ({
    code: n < 3 ? null : ["9C", "TH", "JS"][n - 3],
    style: { top: `${[0, 25, 25][n] ?? 50}%`, left: `${left}%`, width: "37%" },
  })),
  texts: {
    en: {
      "variant.tripeaks": "TriPeaks",
      "variant.tripeaks.about": "One up or one down. Long streaks score most.",
      "rule.tripeaks":
        "Clear the peaks: tap any card that is one higher or one lower than the waste card.",
      "learn.tripeaks": "How to play TriPeaks",
    },
    fr: {
      "variant.tripeaks": "TriPeaks",
      "variant.tripeaks.about": "Un rang au-dessus ou en dessous. Visez les longues séries.",
      "rule.tripeaks":
        "Videz les pics : touchez une carte juste au-dessus ou juste en dessous de celle de la défausse.",
      "learn.tripeaks": "Comment jouer à TriPeaks",
    },
    pt: {
      "variant.tripeaks": "TriPeaks",
      "variant.tripeaks.about": "Uma acima ou uma abaixo. Sequências longas valem mais.",
      "rule.tripeaks":
        "Limpe os picos: toque numa carta logo acima ou logo abaixo da carta do descarte.",
      "learn.tripeaks": "Como jogar TriPeaks",
    },
  },
};
