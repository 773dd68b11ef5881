export default {
  "dropped.title": "Coups non enregistrés",
  "dropped.ok": "OK",
  "dropped.lost.one": "{count} coup de {game} a été perdu :",
  "dropped.lost.other": "{count} coups de {game} ont été perdus :",
  "dropped.why.moved": "La partie avait avancé dans un autre onglet ou sur un autre appareil.",
  "dropped.why.over": "La partie était déjà terminée.",
  "dropped.why.expired": "La partie avait expiré.",
  "dropped.why.race": "La course était terminée.",
  "dropped.why.round": "Votre temps dans cette manche était écoulé.",
  "dropped.why.refused": "Le serveur a refusé de continuer ainsi.",
  "dropped.waiting.one": "{count} coup de {game} n’a peut-être pas été enregistré :",
  "dropped.waiting.other": "{count} coups de {game} n’ont peut-être pas été enregistrés :",
  "dropped.until":
    "Le compte de cette partie n’est plus connecté. Pour l’enregistrer, reconnectez-le dans ce navigateur sous {days} jours.",
};
