export default {
  "learn.pyramid.goal": "Make 13",
  "learn.pyramid.goal.text":
    "Twenty-eight cards lie face up in a pyramid. A card is free once both cards that cover it are gone. Tap two free cards that add up to 13, and they leave together. A king is 13 by itself, and goes alone. Clear the pyramid and you win.",
  "learn.pyramid.goal.picture":
    "The 6 and the 7 make 13. So do the queen and the ace, and the king needs no partner.",
  "learn.pyramid.stock": "The stock and the waste",
  "learn.pyramid.stock.text":
    "The other 24 cards are the stock. Its top card is face up and free, and so is the waste’s: they pair with the pyramid or with each other. A draw moves the stock’s top card to the waste. When the stock is empty you can turn the waste over, twice in a game.",
  "learn.pyramid.stock.picture": "The 8 on top of the stock takes the free 5 from the pyramid.",
  "learn.pyramid.both": "Pair within the pyramid first",
  "learn.pyramid.both.text":
    "Only the pyramid has to go. A pair from it removes two of its cards in one move, and keeps the stock’s cards for later. With a choice, take the card that frees more.",
  "learn.pyramid.count": "Count the partners",
  "learn.pyramid.count.text":
    "Each card has only four possible partners, and cannot pair with one that covers it, however far below. Before you use a card, see whether one higher up has no other partner left.",
  "learn.pyramid.count.picture":
    "Three 9s are in the pyramid, so the 4 at its top needs the 9 on the stock. The lower 4 must take the 9 of diamonds.",
  "learn.pyramid.kings": "Take the pyramid’s kings at once",
  "learn.pyramid.kings.text":
    "A king helps no other card, and covers some. Remove it as soon as it is free.",
  "learn.pyramid.order": "Remember the stock",
  "learn.pyramid.order.text":
    "It comes round in the same order, three times in all. A card that you pass comes back, so note where the ones that you need lie, and have their partners free in time.",
  "learn.pyramid.values": "What is each card worth?",
  "learn.pyramid.values.text":
    "An ace is 1, a jack 11, a queen 12 and a king 13. So the pairs are ace and queen, 2 and jack, 3 and 10, 4 and 9, 5 and 8, and 6 and 7. Suits do not count.",
  "learn.pyramid.leftover": "Must I clear the stock too?",
  "learn.pyramid.leftover.text":
    "No. You win when the pyramid is gone, whatever is left in the stock and the waste.",
  "learn.pyramid.winnable": "Can every deal be won?",
  "learn.pyramid.winnable.text":
    "About two shuffles in three can. But every daily and every race has been won by the solver before you see it, and so have solo deals unless you switch that off or choose the seed. The solver knows the order of the stock, so you may still need some luck.",
  "learn.pyramid.score": "How does the score work?",
  "learn.pyramid.score.text":
    "10 for each card removed from the pyramid. A win is always 280, so on a daily’s board the winners are ordered by fewest moves, then by time. A draw counts as a move. Par is the fewest moves that can win your deal, with every card known.",
};
