export default {
  "dropped.title": "Moves that were not saved",
  "dropped.ok": "OK",
  "dropped.lost.one": "{count} move in {game} was dropped:",
  "dropped.lost.other": "{count} moves in {game} were dropped:",
  "dropped.why.moved": "The game had moved on in another tab or on another device.",
  "dropped.why.over": "The game was already over.",
  "dropped.why.expired": "The game had expired.",
  "dropped.why.race": "The race had ended.",
  "dropped.why.round": "Your time in that round was up.",
  "dropped.why.refused": "The server would not go on from there.",
  "dropped.waiting.one": "{count} move in {game} may not have been saved:",
  "dropped.waiting.other": "{count} moves in {game} may not have been saved:",
  "dropped.until":
    "That game’s player is no longer signed in. To save it, sign in as them in this browser within {days} days.",
};
