export default {
  "fact.pyramid.clears.one": "tira uma carta da pirâmide",
  "fact.pyramid.clears.other": "tira {count} cartas da pirâmide",
  "fact.pyramid.frees.one": "libera uma carta",
  "fact.pyramid.frees.other": "libera {count} cartas",
  "fact.pyramid.thins": "enxuga o monte e o descarte",
  "fact.pyramid.no_play": "nenhum par soma 13",
  "fact.pyramid.waits": "guarda o par para uma carta que precisa mais dele",
  "fact.pyramid.redeals": "vira o descarte para mais uma passada",
};
