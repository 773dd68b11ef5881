export default {
  "pile.cell": "cell {number}",
  "pile.vacancy": "free cell",
  "action.vacancy": "{card} to a free cell",
  "say.tooLong":
    "That run has {size} cards, and there is room to move only {count}. Free a cell or a column.",
  "game.table.freecell":
    "Card table. Arrows choose a card, Enter plays it, C puts it in a cell, R reads the table.",
  "help.barred.freecell": "In a race or a tournament there are no hints.",
  "hint.nothing.freecell": "No move is worth making. Undo, or take a new deal.",
  "keys.columns.freecell": "1 to 8: go to a column, or put the held card there",
  "keys.cells": "C: put the card in a free cell. W: go to each card in the cells",
  "keys.home": "F: send the card to its foundation",
  "par.freecell":
    "Par, {par} moves, is the shortest win that our solver found, counting the 52 to the foundations. It is not always the shortest there is, so it can be beaten.",
};
