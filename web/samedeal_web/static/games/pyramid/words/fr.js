export default {
  "pile.row": "rangée {number}",
  "pile.top": "dessus de la pioche",
  "figure.redeals": "Passages",
  "game.table.pyramid":
    "Table de jeu. Les flèches choisissent une carte, Entrée la sélectionne puis l’associe à une autre, Espace pioche, R lit la table.",
  "keys.enter.pyramid":
    "Entrée : la sélectionner, puis l’autre carte, ou retirer un roi. Échap : annuler",
  "keys.talon": "S : aller au dessus de la pioche. W : aller à la défausse",
  "par.pyramid":
    "Le par, {par} coups, est la victoire la plus courte possible, pioches comprises. Il a été trouvé en connaissant toute la pioche d’avance.",
};
