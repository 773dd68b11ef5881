export default {
  "learn.klondike.terms": "The table",
  "learn.klondike.terms.text":
    "Seven columns hold 28 cards, with only the last of each face up. The other 24 are the stock, which you draw onto the waste. The four foundations, one for each suit, are built up from ace to king. Fill all four and you win.",
  "learn.klondike.terms.picture":
    "Foundations, waste and stock lie above the columns. The black 7 can go on the red 8.",
  "learn.klondike.moves": "Moving cards",
  "learn.klondike.moves.text":
    "Columns build downward, red on black and black on red. Such a stack is a run, and a face-up card moves with all the cards on it. The top card of the waste can be played too, and the top card of a foundation can come back. A hidden card turns up once nothing covers it. Tap a card for its obvious move, or drag it to choose.",
  "learn.klondike.partial": "Move part of a run to free a card",
  "learn.klondike.partial.text":
    "A run need not move whole. If a foundation wants a card from the middle of one, shift the cards on it to the other card of that rank and colour.",
  "learn.klondike.partial.picture":
    "The 5 moves to the 6 of diamonds, and the 6 of hearts is free to go to its foundation.",
  "learn.klondike.kings": "Kings and empty columns",
  "learn.klondike.kings.text":
    "Only a king, with its run, can fill an empty column, so a space is worth little until you have one. With a choice of kings, take the one that uncovers hidden cards, or whose colour suits a queen that is in the way.",
  "learn.klondike.kings.picture":
    "The red king uncovers a card, and takes the black queen too. The black king does neither.",
  "learn.klondike.three": "In draw 3, it can pay to leave a card",
  "learn.klondike.three.text":
    "The stock comes round in the same order, and only every third card lands on top. Taking one card shifts all the later ones by a place on the next pass. So go through once to learn the order, and leave a playable card if taking it would bury one that you need more.",
  "learn.klondike.three.picture":
    "The 7 fits, and frees the 9. It also changes which cards come up on the next pass.",
  "learn.klondike.variants": "How do the variants differ?",
  "learn.klondike.variants.text":
    "Only in the stock. Plain Klondike here is the relaxed game: one card a draw, and as many passes as you like. Draw 3 turns three cards at a time, of which only the top one can be played, also without limit. One pass draws one card at a time and never redeals, so a card that you pass may be gone for good.",
  "learn.klondike.winnable": "Can every deal be won?",
  "learn.klondike.winnable.text":
    "Not every shuffle can. But every daily and every race has been won by the solver before you see it, and so have solo deals unless you switch that off or choose the seed. If you go wrong, a hint tells you how far back the win was.",
  "learn.klondike.score": "How does the score work?",
  "learn.klondike.score.text":
    "10 for each card on a foundation, 5 for each hidden card turned up, and 5 for each stock card brought into play. A win is always 745, so on a daily’s board the winners are ordered by fewest moves, then by time. Where the stock has no limit, draws are not counted.",
};
