export default {
  "fact.tripeaks.turns.one": "retourne une carte",
  "fact.tripeaks.turns.other": "retourne {count} cartes",
  "fact.tripeaks.peak": "enlève un pic",
  "fact.tripeaks.run": "ouvre la voie à une série de {count}",
  "fact.tripeaks.takes": "prend une carte",
  "fact.tripeaks.no_play": "aucune carte ne convient",
  "fact.tripeaks.waits": "garde les cartes jouables pour une série plus longue",
};
