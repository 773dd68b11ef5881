export default {
  "fact.pyramid.clears.one": "takes a card from the pyramid",
  "fact.pyramid.clears.other": "takes {count} cards from the pyramid",
  "fact.pyramid.frees.one": "uncovers a card",
  "fact.pyramid.frees.other": "uncovers {count} cards",
  "fact.pyramid.thins": "thins out the stock and the waste",
  "fact.pyramid.no_play": "no pair adds up to 13",
  "fact.pyramid.waits": "saves the pair for a card that needs it more",
  "fact.pyramid.redeals": "turns the waste over for another pass",
};
