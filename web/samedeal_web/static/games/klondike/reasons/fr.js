export default {
  "fact.klondike.reaches": "va chercher {card}",
  "fact.klondike.reaches.then": "va chercher {card}, qui {rest}",
  "fact.klondike.looks": "montre de nouvelles cartes de la pioche",
  "fact.klondike.turns.one": "retourne la dernière carte cachée d’une colonne",
  "fact.klondike.turns.other": "retourne une des {count} cartes cachées d’une colonne",
  "fact.klondike.leads": "permet de déplacer {card} pour retourner une carte",
  "fact.klondike.empties": "vide une colonne pour un roi",
  "fact.klondike.home": "fait monter une fondation",
  "fact.klondike.builds": "allonge une colonne",
  "fact.klondike.frees": "libère {card} pour sa fondation",
  "fact.klondike.returns": "redescend une carte pour bâtir dessus",
};
