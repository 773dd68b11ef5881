export default {
  "learn.pyramid.goal": "Faites 13",
  "learn.pyramid.goal.text":
    "Vingt-huit cartes forment une pyramide, face visible. Une carte est libre quand les deux cartes qui la couvrent sont parties. Touchez deux cartes libres dont la somme fait 13 : elles partent ensemble. Un roi vaut 13 et part seul. Videz la pyramide et c’est gagné.",
  "learn.pyramid.goal.picture":
    "Le 6 et le 7 font 13. La dame et l’as aussi, et le roi se passe de partenaire.",
  "learn.pyramid.stock": "La pioche et la défausse",
  "learn.pyramid.stock.text":
    "Les 24 autres cartes forment la pioche. Sa première carte est visible et libre, comme celle de la défausse : elles s’associent à la pyramide ou entre elles. Piocher envoie cette première carte sur la défausse. Quand la pioche est vide, vous pouvez retourner la défausse, deux fois par partie.",
  "learn.pyramid.stock.picture": "Le 8 de la pioche emporte le 5 libre de la pyramide.",
  "learn.pyramid.both": "Associez d’abord dans la pyramide",
  "learn.pyramid.both.text":
    "Seule la pyramide doit disparaître. Une paire prise dans la pyramide en retire deux cartes d’un coup, et garde celles de la pioche pour plus tard. Si vous avez le choix, prenez la carte qui en libère le plus.",
  "learn.pyramid.count": "Comptez les partenaires",
  "learn.pyramid.count.text":
    "Chaque carte n’a que quatre partenaires possibles, et ne peut pas s’associer à une carte qui la couvre, même de loin. Avant d’en utiliser une, vérifiez qu’elle n’est pas la dernière chance d’une carte placée plus haut.",
  "learn.pyramid.count.picture":
    "Trois 9 sont dans la pyramide : le 4 du sommet a donc besoin du 9 de la pioche. Le 4 du bas doit prendre le 9 de carreau.",
  "learn.pyramid.kings": "Retirez vite les rois de la pyramide",
  "learn.pyramid.kings.text":
    "Un roi ne sert à aucune autre carte, et il en couvre. Retirez-le dès qu’il est libre.",
  "learn.pyramid.order": "Retenez l’ordre de la pioche",
  "learn.pyramid.order.text":
    "Elle repasse dans le même ordre, trois fois en tout. Une carte laissée reviendra : notez où sont celles qu’il vous faut, et libérez leurs partenaires à temps.",
  "learn.pyramid.values": "Que vaut chaque carte ?",
  "learn.pyramid.values.text":
    "L’as vaut 1, le valet 11, la dame 12 et le roi 13. Les paires sont donc as et dame, 2 et valet, 3 et 10, 4 et 9, 5 et 8, 6 et 7. Les couleurs ne comptent pas.",
  "learn.pyramid.leftover": "Faut-il aussi vider la pioche ?",
  "learn.pyramid.leftover.text":
    "Non. Vous gagnez dès que la pyramide a disparu, quoi qu’il reste dans la pioche et la défausse.",
  "learn.pyramid.winnable": "Toutes les donnes sont-elles gagnables ?",
  "learn.pyramid.winnable.text":
    "Environ deux mélanges sur trois le sont. Mais chaque donne du jour et chaque course ont été gagnées par le solveur avant de vous être proposées, comme les donnes en solo, sauf si vous désactivez l’option ou choisissez la graine. Le solveur connaît l’ordre de la pioche : il vous faudra parfois de la chance.",
  "learn.pyramid.score": "Comment compte-t-on les points ?",
  "learn.pyramid.score.text":
    "10 par carte retirée de la pyramide. Une victoire vaut toujours 280 : au classement du jour, les gagnants sont donc départagés par le nombre de coups, puis par le temps. Piocher compte pour un coup. Le par est le plus petit nombre de coups qui gagne votre donne, en connaissant toutes les cartes.",
};
