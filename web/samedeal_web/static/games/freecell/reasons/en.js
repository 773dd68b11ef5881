export default {
  "fact.freecell.home": "builds up a foundation",
  "fact.freecell.frees": "frees {card} for its foundation",
  "fact.freecell.digs": "digs towards {card}",
  "fact.freecell.empties": "empties a column",
  "fact.freecell.cell_freed": "frees a cell",
  "fact.freecell.builds": "builds a run of {count} cards",
  "fact.freecell.prepares": "makes room for the moves that follow",
};
