// What any page may need to know of FreeCell. The rest of this folder loads when it is played.

/** @type {import("../types.js").About} */
export default {
  family: "freecell",
  variants: { freecell: {} },
  dealt: 52,
  hidesNothing: true,
  numbered: { prefix: "ms-", last: 2 ** 31 - 1 },
  topScore: 520,
  parInMoves: true,
  lowestWin: 520,
  leastMinutes: 10,
  learntAtScore: 30,
  switches: ["sendHome"],
  keys: ["columns", "cells", "home"],
  picture: ["9S", "8H", "7C", "QD", "JS", "TH"].map((code, n) => ({
    code,
    style: { top: `${23 * (n % 3)}%`, left: n < 3 ? "8%" : "53%", width: "39%" },
  })),
  texts: {
    en: {
      "variant.freecell": "FreeCell",
      "variant.freecell.about": "Every card face up, and four cells to spare.",
      "rule.freecell":
        "Build each suit up from its ace. Columns go down in alternating colours, and a cell holds one card.",
      "learn.freecell": "How to play FreeCell",
      "numbered.freecell": "Microsoft FreeCell deal number",
    },
    fr: {
      "variant.freecell": "FreeCell",
      "variant.freecell.about": "Toutes les cartes visibles, et quatre cellules libres.",
      "rule.freecell":
        "Montez chaque couleur depuis l’as. Les colonnes alternent rouge et noir ; une cellule garde une carte.",
      "learn.freecell": "Comment jouer à FreeCell",
      "numbered.freecell": "Numéro de donne du FreeCell de Microsoft",
    },
    pt: {
      "variant.freecell": "FreeCell",
      "variant.freecell.about": "Todas as cartas à vista, e quatro células livres.",
      "rule.freecell":
        "Monte cada naipe a partir do ás. As colunas alternam vermelho e preto, e cada célula guarda uma carta.",
      "learn.freecell": "Como jogar FreeCell",
      "numbered.freecell": "Número do jogo no FreeCell da Microsoft",
    },
  },
};
