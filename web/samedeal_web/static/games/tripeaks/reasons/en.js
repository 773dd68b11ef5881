export default {
  "fact.tripeaks.turns.one": "turns a card",
  "fact.tripeaks.turns.other": "turns {count} cards",
  "fact.tripeaks.peak": "clears a peak",
  "fact.tripeaks.run": "has a run of {count} in sight",
  "fact.tripeaks.takes": "takes a card",
  "fact.tripeaks.no_play": "no card fits",
  "fact.tripeaks.waits": "saves the cards that fit for a longer run",
};
