export default {
  "fact.klondike.reaches": "vai buscar {card}",
  "fact.klondike.reaches.then": "vai buscar {card}, que {rest}",
  "fact.klondike.looks": "mostra novas cartas do monte",
  "fact.klondike.turns.one": "vira a última carta oculta de uma coluna",
  "fact.klondike.turns.other": "vira uma das {count} cartas ocultas de uma coluna",
  "fact.klondike.leads": "permite mover {card} para virar uma carta",
  "fact.klondike.empties": "esvazia uma coluna para um rei",
  "fact.klondike.home": "faz subir uma fundação",
  "fact.klondike.builds": "aumenta uma coluna",
  "fact.klondike.frees": "libera {card} para a fundação",
  "fact.klondike.returns": "traz uma carta de volta para receber outras",
};
