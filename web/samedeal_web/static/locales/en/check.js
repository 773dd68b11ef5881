export default {
  "check.about":
    "Before anyone plays, the server publishes a commitment: a fingerprint of the deal’s secret seed. Afterwards it publishes the seed. This page works out both the fingerprint and the cards from that seed, here in your browser.",
  "check.seed": "Seed",
  "check.commitment": "Published commitment",
  "check.computed": "Commitment computed here",
  "check.match": "They match. This is the deal that was committed to.",
  "check.mismatch": "They do not match. This seed is not the one that was committed to.",
  "check.secret":
    "The seed stays secret until the day has closed. Keep the commitment, and come back to compare.",
  "check.table": "Dealt to the table, in order",
  "check.stock": "The rest, in the order drawn",
  "check.method":
    "The commitment is the SHA-256 of “SEED:commit”. The deck is the 52 cards in ascending order of the SHA-256 of “SEED:CARD”, where the ten of hearts is TH.",
  "check.numbered":
    "This seed names deal number {number}. Its cards come from the shuffle that gave the deals their numbers, and not from SHA-256.",
  "check.choose": "Choose a daily deal, or paste any seed and its commitment.",
  "check.day": "Day",
  "check.spaces": "This seed begins or ends with a space, which is counted as part of it.",
};
