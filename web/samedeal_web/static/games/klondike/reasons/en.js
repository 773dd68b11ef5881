export default {
  "fact.klondike.reaches": "goes through the stock to {card}",
  "fact.klondike.reaches.then": "goes through the stock to {card}, which {rest}",
  "fact.klondike.looks": "shows new cards of the stock",
  "fact.klondike.turns.one": "turns a column’s last hidden card",
  "fact.klondike.turns.other": "turns one of a column’s {count} hidden cards",
  "fact.klondike.leads": "lets {card} move and turn a card",
  "fact.klondike.empties": "empties a column for a king",
  "fact.klondike.home": "builds up a foundation",
  "fact.klondike.builds": "builds on a column",
  "fact.klondike.frees": "frees {card} for its foundation",
  "fact.klondike.returns": "brings a card back to build on",
};
