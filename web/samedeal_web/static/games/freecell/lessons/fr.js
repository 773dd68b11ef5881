export default {
  "learn.freecell.terms": "La table",
  "learn.freecell.terms.text":
    "Les 52 cartes sont distribuées face visible en huit colonnes. Il y a quatre cellules, qui gardent chacune une carte, et quatre fondations, une par couleur. Montez chaque fondation de l’as au roi et c’est gagné.",
  "learn.freecell.terms.picture":
    "Fondations et cellules sont au-dessus des colonnes. Le 9 rouge peut aller sur le 10 noir.",
  "learn.freecell.moves": "Déplacer les cartes",
  "learn.freecell.moves.text":
    "Les colonnes descendent en alternant rouge et noir, et une colonne vide accepte n’importe quelle carte. La dernière carte d’une colonne peut aussi attendre dans une cellule libre qu’une colonne ou une fondation l’accueille. Une fondation ne rend rien. Touchez une carte pour jouer son coup évident, ou faites-la glisser pour choisir. Les cartes devenues inutiles montent toutes seules.",
  "learn.freecell.runs": "Déplacer une suite",
  "learn.freecell.runs.text":
    "Des cartes rangées dans l’ordre forment une suite, qui se déplace d’un coup s’il y a la place de le faire carte par carte. Vous pouvez déplacer une carte de plus que vous n’avez de cellules libres. Chaque colonne vide double ce nombre, sauf celle où va la suite.",
  "learn.freecell.runs.picture":
    "Deux cellules sont libres, donc trois cartes peuvent bouger : le 10, le 9 et le 8 vont sur le valet noir.",
  "learn.freecell.dig": "Dégagez ce qu’attendent les fondations",
  "learn.freecell.dig.text":
    "Avant le premier coup, repérez les as et les 2. Commencez par ceux qui sont le moins couverts, et prévoyez où ira chacune des cartes qui les couvrent.",
  "learn.freecell.dig.picture":
    "La dame va sur le roi noir et libère le 7 de trèfle, sans occuper de cellule.",
  "learn.freecell.cells": "Prévoyez la sortie de chaque cellule",
  "learn.freecell.cells.text":
    "Chaque cellule occupée raccourcit les suites que vous pouvez déplacer. N’en prenez une que si vous voyez comment la carte en sortira. Le roi est le pire invité : il ne part que pour une colonne vide, ou tout à la fin.",
  "learn.freecell.column": "Videz une colonne",
  "learn.freecell.column.text":
    "Une colonne vide vaut mieux qu’une cellule, car elle accueille toute une suite. Pour la remplir, choisissez une carte haute, sur laquelle on peut bâtir longtemps.",
  "learn.freecell.column.picture":
    "Le 9 rouge laisse sa colonne vide. Dix cartes peuvent alors bouger d’un coup, au lieu de cinq.",
  "learn.freecell.even": "Montez les fondations ensemble",
  "learn.freecell.even.text":
    "Une carte montée ne peut plus en porter d’autre. Si les deux 7 noirs sont partis, un 6 rouge n’a plus de carte où se poser. Ne laissez donc pas les noires prendre trop d’avance sur les rouges, ni l’inverse.",
  "learn.freecell.winnable": "Toutes les donnes sont-elles gagnables ?",
  "learn.freecell.winnable.text":
    "Presque toutes. Chaque donne du jour et chaque course ont été gagnées par le solveur avant de vous être proposées, comme les donnes en solo, sauf si vous désactivez l’option ou choisissez la donne. La chance n’y est pour rien : si vous perdez, l’analyse montre le coup fautif.",
  "learn.freecell.number": "Puis-je jouer une donne de Microsoft par son numéro ?",
  "learn.freecell.number.text":
    "Oui. Tapez un numéro de 1 à 2 147 483 647 sous « Jeu libre » sur la page d’accueil, ou dans « Nouvelle donne » à la table. Des 32 000 donnes classiques, seule la 11982 est impossible.",
  "learn.freecell.score": "Comment compte-t-on les points ?",
  "learn.freecell.score.text":
    "10 par carte sur une fondation. Une victoire vaut toujours 520 : au classement du jour, les gagnants sont donc départagés par le nombre de coups, puis par le temps. Une suite compte pour un coup, comme chaque carte qui monte, même toute seule. Le par est le plus petit nombre de coups trouvé par notre solveur, et on peut le battre.",
  "learn.freecell.undo": "Défaire un coup compte-t-il comme une aide ?",
  "learn.freecell.undo.text":
    "Non, puisqu’aucun coup ne montre de nouvelle carte. Vous pouvez le faire dans une donne du jour, une course ou un duel. Chaque retour en arrière compte pour un coup.",
  "learn.freecell.solver": "Peut-on se servir d’un solveur ?",
  "learn.freecell.solver.text":
    "Oui. Rien n’est caché : n’importe qui peut soumettre une donne à un solveur et recopier ses coups, et le site ne peut pas l’empêcher. Un classement de FreeCell a surtout du sens entre gens qui se font confiance, dans un groupe par exemple.",
};
