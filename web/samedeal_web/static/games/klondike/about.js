// What any page may need to know of Klondike. The rest of this folder loads when it is played.

const FANNED = { top: "11%", left: "23%", width: "54%", "transform-origin": "50% 125%" };

/** @type {import("../types.js").About} */
export default {
  family: "klondike",
  variants: {
    "klondike-relaxed": { freeDraws: true },
    "klondike-draw3": { freeDraws: true },
    "klondike-draw1": {},
  },
  dealt: 28,
  topScore: 745,
  lowestWin: 745,
  leastMinutes: 10,
  learntAtScore: 20,
  switches: ["closedColumns", "autoPlay"],
  keys: ["columns", "piles", "finish"],
  picture: ["KS", "QH", "JC"].map((code, n) => ({
    code,
    style: { ...FANNED, rotate: `${15 * (n - 1)}deg` },
  })),
  texts: {
    en: {
      "variant.klondike-relaxed": "Klondike",
      "variant.klondike-draw3": "Klondike, draw 3",
      "variant.klondike-draw1": "Klondike, one pass",
      "variant.klondike-relaxed.about": "The classic, relaxed: draw one, redeal freely.",
      "variant.klondike-draw3.about": "Three cards a draw, redeal freely.",
      "variant.klondike-draw1.about": "One card a draw, and no redeal.",
      "rule.klondike":
        "Build each suit up from its ace, and stack the columns downward in alternating colours.",
      "learn.klondike": "How to play Klondike",
    },
    fr: {
      "variant.klondike-relaxed": "Klondike",
      "variant.klondike-draw3": "Klondike, 3 cartes",
      "variant.klondike-draw1": "Klondike, un passage",
      "variant.klondike-relaxed.about":
        "Le classique, détendu : une carte à la fois, pioche à volonté.",
      "variant.klondike-draw3.about": "Trois cartes à la fois, pioche à volonté.",
      "variant.klondike-draw1.about": "Une carte à la fois, un seul passage de la pioche.",
      "rule.klondike":
        "Montez chaque couleur depuis l’as, et descendez les colonnes en alternant rouge et noir.",
      "learn.klondike": "Comment jouer au Klondike",
    },
    pt: {
      "variant.klondike-relaxed": "Klondike",
      "variant.klondike-draw3": "Klondike, 3 cartas",
      "variant.klondike-draw1": "Klondike, uma passada",
      "variant.klondike-relaxed.about":
        "O clássico, sem pressa: uma carta por vez, monte à vontade.",
      "variant.klondike-draw3.about": "Três cartas por vez, monte à vontade.",
      "variant.klondike-draw1.about": "Uma carta por vez, e o monte só passa uma vez.",
      "rule.klondike":
        "Monte cada naipe a partir do ás e desça as colunas alternando vermelho e preto.",
      "learn.klondike": "Como jogar Klondike",
    },
  },
};
