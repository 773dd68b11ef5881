export default {
  "fact.tripeaks.turns.one": "vira uma carta",
  "fact.tripeaks.turns.other": "vira {count} cartas",
  "fact.tripeaks.peak": "limpa um pico",
  "fact.tripeaks.run": "tem uma sequência de {count} à vista",
  "fact.tripeaks.takes": "tira uma carta",
  "fact.tripeaks.no_play": "nenhuma carta serve",
  "fact.tripeaks.waits": "guarda as cartas que servem para uma sequência maior",
};
