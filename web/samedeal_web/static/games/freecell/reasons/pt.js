export default {
  "fact.freecell.home": "faz subir uma fundação",
  "fact.freecell.frees": "libera {card} para a fundação",
  "fact.freecell.digs": "ajuda a desenterrar {card}",
  "fact.freecell.empties": "esvazia uma coluna",
  "fact.freecell.cell_freed": "libera uma célula",
  "fact.freecell.builds": "forma uma sequência de {count} cartas",
  "fact.freecell.prepares": "abre espaço para as próximas jogadas",
};
