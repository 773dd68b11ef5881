export default {
  "pile.cell": "cellule {number}",
  "pile.vacancy": "cellule libre",
  "action.vacancy": "{card} dans une cellule libre",
  "say.tooLong":
    "Cette suite a {size} cartes, et il n’y a de place que pour en déplacer {count}. Libérez une cellule ou une colonne.",
  "game.table.freecell":
    "Table de jeu. Les flèches choisissent une carte, Entrée la joue, C la met dans une cellule, R lit la table.",
  "help.barred.freecell": "En course ou en tournoi, pas d’indice.",
  "hint.nothing.freecell": "Aucun coup ne vaut la peine. Revenez en arrière, ou changez de donne.",
  "keys.columns.freecell": "1 à 8 : aller à une colonne, ou y poser la carte en main",
  "keys.cells": "C : mettre la carte dans une cellule libre. W : aller à chaque carte des cellules",
  "keys.home": "F : monter la carte sur sa fondation",
  "par.freecell":
    "Le par, {par} coups, est la victoire la plus courte trouvée par notre solveur, avec les 52 coups vers les fondations. Il en existe parfois une plus courte : on peut le battre.",
};
