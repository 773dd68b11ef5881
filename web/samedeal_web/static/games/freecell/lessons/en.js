export default {
  "learn.freecell.terms": "The table",
  "learn.freecell.terms.text":
    "All 52 cards are dealt face up into eight columns. There are four cells, each with room for one card, and four foundations, one for each suit. Build every foundation up from ace to king and you win.",
  "learn.freecell.terms.picture":
    "Foundations and cells lie above the columns. The red 9 can go on the black 10.",
  "learn.freecell.moves": "Moving cards",
  "learn.freecell.moves.text":
    "Columns build downward, red on black and black on red, and an empty column takes any card. A column’s last card can also wait in an empty cell, until a column or a foundation has a place for it. A foundation gives nothing back. Tap a card for its obvious move, or drag it to choose. Cards that are no longer needed go to their foundations by themselves.",
  "learn.freecell.runs": "Moving a run",
  "learn.freecell.runs.text":
    "Cards that lie in order are a run, and move as one if there is room to shift them singly. You can move one card more than you have empty cells. Each empty column doubles that number, except the one that you are moving to.",
  "learn.freecell.runs.picture":
    "Two cells are empty, so three cards can move: the 10, 9 and 8 go on the black jack.",
  "learn.freecell.dig": "Dig for what the foundations want",
  "learn.freecell.dig.text":
    "Before your first move, find the aces and the 2s. Start with those that have the fewest cards on them, and work out where each of those cards will go.",
  "learn.freecell.dig.picture":
    "The queen goes on the black king and frees the 7 of clubs, without using a cell.",
  "learn.freecell.cells": "Know how a card will leave its cell",
  "learn.freecell.cells.text":
    "Every full cell shortens the runs that you can move. Use one when you can see the card’s way out. A king is the worst guest: it leaves only for an empty column, or at the very end.",
  "learn.freecell.column": "Empty a column",
  "learn.freecell.column.text":
    "An empty column is worth more than a cell, since it holds a whole run. When you fill one, choose a high card, which leaves the most room to build on.",
  "learn.freecell.column.picture":
    "The red 9 leaves its column empty. Ten cards can then move as one, instead of five.",
  "learn.freecell.even": "Keep the foundations level",
  "learn.freecell.even.text":
    "A card on a foundation can hold nothing any more. If both black 7s have gone up, a red 6 has no column card to rest on. So do not rush one colour far ahead of the other.",
  "learn.freecell.winnable": "Can every deal be won?",
  "learn.freecell.winnable.text":
    "Nearly every shuffle can. Every daily and every race has been won by the solver before you see it, and so have solo deals unless you switch that off or choose the deal. No luck is involved: if you lose, the review shows the move that did it.",
  "learn.freecell.number": "Can I play a Microsoft deal by its number?",
  "learn.freecell.number.text":
    "Yes. Type a number from 1 to 2,147,483,647 under Free play on the home page, or in New deal at the table. Of the classic first 32,000, only 11982 cannot be won.",
  "learn.freecell.score": "How does the score work?",
  "learn.freecell.score.text":
    "10 for each card on a foundation. A win is always 520, so on a daily’s board the winners are ordered by fewest moves, then by time. A run is one move, and so is each card that goes to a foundation, even by itself. Par is the fewest moves that our solver found, and can be beaten.",
  "learn.freecell.undo": "Does undo count as help?",
  "learn.freecell.undo.text":
    "No, since no move shows you a new card. You can undo in a daily, a race or a duel. Each undo counts as a move.",
  "learn.freecell.solver": "Could someone use a solver?",
  "learn.freecell.solver.text":
    "Yes. Nothing is hidden, so anyone can feed a deal to a solver and copy its moves, and the site cannot prevent that. A FreeCell board means most among people who trust each other, such as a group.",
};
