export default {
  "keys.columns": "1 to 7: go to a column, or put the held card there",
  "keys.piles": "W: go to the waste. F: send the card to its foundation",
};
