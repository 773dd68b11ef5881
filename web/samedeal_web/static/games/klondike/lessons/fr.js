export default {
  "learn.klondike.terms": "La table",
  "learn.klondike.terms.text":
    "Sept colonnes contiennent 28 cartes, dont seule la dernière est visible. Les 24 autres forment la pioche, que l’on retourne sur la défausse. Les quatre fondations, une par couleur, se montent de l’as au roi. Complétez-les et c’est gagné.",
  "learn.klondike.terms.picture":
    "Fondations, défausse et pioche sont au-dessus des colonnes. Le 7 noir peut aller sur le 8 rouge.",
  "learn.klondike.moves": "Déplacer les cartes",
  "learn.klondike.moves.text":
    "Les colonnes descendent, rouge sur noir et noir sur rouge. Une telle pile est une suite, et une carte visible se déplace avec toutes celles qui la couvrent. La carte du dessus de la défausse se joue aussi, et celle d’une fondation peut redescendre. Une carte cachée se retourne dès qu’elle est libre. Touchez une carte pour le coup évident, ou faites-la glisser pour choisir.",
  "learn.klondike.partial": "Déplacez une partie de suite pour libérer une carte",
  "learn.klondike.partial.text":
    "Une suite n’a pas à bouger en entier. Si une fondation attend une carte prise au milieu, posez celles qui la couvrent sur l’autre carte de même valeur et de même teinte.",
  "learn.klondike.partial.picture":
    "Le 5 passe sur le 6 de carreau, et le 6 de cœur peut monter sur sa fondation.",
  "learn.klondike.kings": "Rois et colonnes vides",
  "learn.klondike.kings.text":
    "Seul un roi, avec sa suite, peut occuper une colonne vide : une place libre ne vaut donc pas grand-chose sans roi. Entre deux rois, prenez celui qui découvre des cartes cachées, ou qui peut recevoir une dame gênante.",
  "learn.klondike.kings.picture":
    "Le roi rouge découvre une carte et reçoit la dame noire. Le roi noir ne fait ni l’un ni l’autre.",
  "learn.klondike.three": "Par trois, laisser une carte peut payer",
  "learn.klondike.three.text":
    "La pioche revient dans le même ordre, et seule une carte sur trois arrive dessus. En prendre une décale toutes les suivantes d’un cran au tour d’après. Faites donc un premier tour pour apprendre l’ordre, et laissez une carte jouable si la prendre en enterre une plus utile.",
  "learn.klondike.three.picture":
    "Le 7 se place et libère le 9. Il change aussi les cartes qui sortiront au tour suivant.",
  "learn.klondike.variants": "En quoi les variantes diffèrent-elles ?",
  "learn.klondike.variants.text":
    "Seulement par la pioche. Le Klondike simple est ici la version détendue : une carte à la fois, autant de tours que vous voulez. Par trois, on retourne trois cartes dont seule celle du dessus se joue, sans limite de tours non plus. En un seul tour, on tire une carte à la fois sans jamais reformer la pioche : une carte passée peut l’être pour de bon.",
  "learn.klondike.winnable": "Toutes les donnes sont-elles gagnables ?",
  "learn.klondike.winnable.text":
    "Non, pas tous les mélanges. Mais chaque donne du jour et chaque course ont été gagnées par le solveur avant de vous être proposées, comme les donnes en solo, sauf si vous désactivez l’option ou choisissez la graine. En cas d’erreur, un indice vous dit de combien de coups revenir.",
  "learn.klondike.score": "Comment compte-t-on les points ?",
  "learn.klondike.score.text":
    "10 par carte sur une fondation, 5 par carte cachée retournée et 5 par carte de la pioche mise en jeu. Une victoire vaut toujours 745 : au classement du jour, les gagnants sont départagés par le nombre de coups, puis par le temps. Quand la pioche est illimitée, piocher ne compte pas.",
};
