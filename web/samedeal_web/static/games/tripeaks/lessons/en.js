export default {
  "learn.tripeaks.goal": "Clear three peaks",
  "learn.tripeaks.goal.text":
    "Twenty-eight cards make three peaks. Any face-up card can go on the waste if it is one rank above or below the waste’s top card, and it then becomes the card to match. A hidden card turns up when both cards that cover it are gone. Take all 28 and you win.",
  "learn.tripeaks.goal.picture": "On a 7 you can play a 6 or an 8. After this 8, the 9 follows.",
  "learn.tripeaks.stock": "The stock",
  "learn.tripeaks.stock.text":
    "Tap the stock for a new waste card, whenever you like. It has 23 cards and you go through it once. When it is empty and no card fits, the game is stuck, and your score stands.",
  "learn.tripeaks.streak": "Plan the longest streak",
  "learn.tripeaks.streak.text":
    "Each card of a streak is worth one more than the last, so six in a row score 21 while two streaks of three score 12. Before you tap, follow each choice as far as it goes. A streak can change direction at any card.",
  "learn.tripeaks.streak.picture":
    "The 4 leads nowhere in sight. The 6 leads on to 7, 8, 9 and 10.",
  "learn.tripeaks.uncover": "Uncover hidden cards first",
  "learn.tripeaks.uncover.text":
    "When two cards serve equally well, take the one that turns more cards up. Each new face is another chance to keep going.",
  "learn.tripeaks.uncover.picture":
    "Either jack fits. The jack of hearts turns up two cards, the jack of spades only one.",
  "learn.tripeaks.next": "Think of the next top card",
  "learn.tripeaks.next.text":
    "The card that you play is the one that you must match next. Prefer one whose neighbours are on the table, and remember which ranks have gone: once all the 5s and 7s are used, no 6 can leave.",
  "learn.tripeaks.last": "Draw last",
  "learn.tripeaks.last.text":
    "A draw ends your streak and spends one of only 23 cards. Look along the whole table before you reach for the stock.",
  "learn.tripeaks.three": "Open all three peaks",
  "learn.tripeaks.three.text":
    "Work across the table, not up one peak. A peak left for the end offers few cards at a time, just when the stock is running out.",
  "learn.tripeaks.wrap": "Do king and ace touch?",
  "learn.tripeaks.wrap.text":
    "Yes, both ways: queen, king, ace, 2 is a streak, and so is its reverse.",
  "learn.tripeaks.suits": "Do suits count?",
  "learn.tripeaks.suits.text": "No. Only the rank matters.",
  "learn.tripeaks.winnable": "Can every deal be won?",
  "learn.tripeaks.winnable.text":
    "Not every shuffle can. But every daily and every race has been won by the solver before you see it, and so have solo deals unless you switch that off or choose the seed. The solver sees the hidden cards, so you may still need some luck.",
  "learn.tripeaks.score": "How does the score work?",
  "learn.tripeaks.score.text":
    "The first card of a streak scores 1, the second 2, and so on until you draw. The top of a peak adds 15, or 30 for the last of the three. A perfect game is 466. Par is the best score possible on your deal with every card known; now and then that line does not clear the table.",
};
