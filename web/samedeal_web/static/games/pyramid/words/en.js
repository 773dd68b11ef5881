export default {
  "pile.row": "row {number}",
  "pile.top": "top of the stock",
  "figure.redeals": "Redeals",
  "game.table.pyramid":
    "Card table. Arrows choose a card, Enter selects it and then its partner, Space draws, R reads the table.",
  "keys.enter.pyramid": "Enter: select it, then its partner, or remove a king. Escape: let go",
  "keys.talon": "S: go to the top of the stock. W: go to the waste",
  "par.pyramid":
    "Par, {par} moves, is the shortest win possible, draws included. It was found with the whole stock known in advance.",
};
