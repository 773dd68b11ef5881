export default {
  "fact.freecell.home": "fait monter une fondation",
  "fact.freecell.frees": "libère {card} pour sa fondation",
  "fact.freecell.digs": "creuse vers {card}",
  "fact.freecell.empties": "vide une colonne",
  "fact.freecell.cell_freed": "libère une cellule",
  "fact.freecell.builds": "forme une suite de {count} cartes",
  "fact.freecell.prepares": "fait de la place pour les coups suivants",
};
