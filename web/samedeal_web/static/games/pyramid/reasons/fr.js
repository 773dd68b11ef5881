export default {
  "fact.pyramid.clears.one": "retire une carte de la pyramide",
  "fact.pyramid.clears.other": "retire {count} cartes de la pyramide",
  "fact.pyramid.frees.one": "libère une carte",
  "fact.pyramid.frees.other": "libère {count} cartes",
  "fact.pyramid.thins": "allège la pioche et la défausse",
  "fact.pyramid.no_play": "aucune paire ne fait 13",
  "fact.pyramid.waits": "garde la paire pour une carte qui en a plus besoin",
  "fact.pyramid.redeals": "retourne la défausse pour un nouveau passage",
};
