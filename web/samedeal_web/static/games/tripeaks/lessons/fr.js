export default {
  "learn.tripeaks.goal": "Videz trois pics",
  "learn.tripeaks.goal.text":
    "Vingt-huit cartes forment trois pics. Toute carte visible peut aller sur la défausse si sa valeur est juste au-dessus ou juste en dessous de celle qui s’y trouve ; c’est alors elle qu’il faut suivre. Une carte cachée se retourne quand les deux cartes qui la couvrent sont parties. Retirez les 28 et c’est gagné.",
  "learn.tripeaks.goal.picture": "Sur un 7, on joue un 6 ou un 8. Après ce 8, le 9 suit.",
  "learn.tripeaks.stock": "La pioche",
  "learn.tripeaks.stock.text":
    "Touchez la pioche quand vous voulez pour changer la carte de la défausse. Elle compte 23 cartes et ne sert qu’une fois. Quand elle est vide et qu’aucune carte ne va, la partie est bloquée et votre score reste acquis.",
  "learn.tripeaks.streak": "Préparez la plus longue série",
  "learn.tripeaks.streak.text":
    "Chaque carte d’une série vaut un point de plus que la précédente : six d’affilée rapportent 21, deux séries de trois seulement 12. Avant de jouer, suivez chaque choix jusqu’au bout. Une série peut changer de sens à tout moment.",
  "learn.tripeaks.streak.picture":
    "Le 4 ne mène à rien de visible. Le 6 enchaîne sur 7, 8, 9 et 10.",
  "learn.tripeaks.uncover": "Découvrez d’abord les cartes cachées",
  "learn.tripeaks.uncover.text":
    "Quand deux cartes se valent, prenez celle qui en retourne le plus. Chaque nouvelle carte est une chance de continuer.",
  "learn.tripeaks.uncover.picture":
    "Les deux valets conviennent. Celui de cœur retourne deux cartes, celui de pique une seule.",
  "learn.tripeaks.next": "Pensez à la carte suivante",
  "learn.tripeaks.next.text":
    "La carte que vous jouez est celle qu’il faudra suivre. Préférez-en une dont les voisines sont sur la table, et retenez les valeurs déjà sorties : une fois tous les 5 et les 7 passés, aucun 6 ne peut plus partir.",
  "learn.tripeaks.last": "Piochez en dernier",
  "learn.tripeaks.last.text":
    "Piocher met fin à la série et use l’une des 23 cartes. Parcourez toute la table avant d’y toucher.",
  "learn.tripeaks.three": "Entamez les trois pics",
  "learn.tripeaks.three.text":
    "Avancez sur toute la largeur plutôt que sur un seul pic. Un pic gardé pour la fin n’offre que peu de cartes à la fois, au moment où la pioche s’épuise.",
  "learn.tripeaks.wrap": "Le roi et l’as se suivent-ils ?",
  "learn.tripeaks.wrap.text":
    "Oui, dans les deux sens : dame, roi, as, 2 est une série, et l’inverse aussi.",
  "learn.tripeaks.suits": "Les couleurs comptent-elles ?",
  "learn.tripeaks.suits.text": "Non. Seule la valeur compte.",
  "learn.tripeaks.winnable": "Toutes les donnes sont-elles gagnables ?",
  "learn.tripeaks.winnable.text":
    "Non, pas tous les mélanges. Mais chaque donne du jour et chaque course ont été gagnées par le solveur avant de vous être proposées, comme les donnes en solo, sauf si vous désactivez l’option ou choisissez la graine. Le solveur voit les cartes cachées : il vous faudra parfois de la chance.",
  "learn.tripeaks.score": "Comment compte-t-on les points ?",
  "learn.tripeaks.score.text":
    "La première carte d’une série vaut 1, la deuxième 2, et ainsi de suite jusqu’à ce que vous piochiez. Le sommet d’un pic ajoute 15, ou 30 pour le dernier des trois. Une partie parfaite vaut 466. Le par est le meilleur score possible sur votre donne en connaissant toutes les cartes ; il arrive qu’il ne vide pas la table.",
};
