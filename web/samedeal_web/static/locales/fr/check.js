export default {
  "check.about":
    "Avant la première partie, le serveur publie un engagement : l’empreinte de la graine secrète de la donne. Il publie ensuite la graine. Cette page recalcule l’empreinte et les cartes à partir de cette graine, ici même, dans votre navigateur.",
  "check.seed": "Graine",
  "check.commitment": "Engagement publié",
  "check.computed": "Engagement calculé ici",
  "check.match": "Ils concordent. C’est bien la donne annoncée.",
  "check.mismatch": "Ils ne concordent pas. Cette graine n’est pas celle qui était annoncée.",
  "check.secret":
    "La graine reste secrète jusqu’à la clôture de la journée. Gardez l’engagement et revenez comparer.",
  "check.table": "Distribuées sur le tableau, dans l’ordre",
  "check.stock": "Les autres, dans l’ordre de la pioche",
  "check.method":
    "L’engagement est le SHA-256 de « GRAINE:commit ». Le paquet range les 52 cartes par SHA-256 croissant de « GRAINE:CARTE », le dix de cœur s’écrivant TH.",
  "check.numbered":
    "Cette graine désigne la donne numéro {number}. Ses cartes viennent du mélange qui a donné leur numéro aux donnes, et non de SHA-256.",
  "check.choose": "Choisissez une donne du jour, ou collez une graine et son engagement.",
  "check.day": "Jour",
  "check.spaces": "Cette graine commence ou finit par une espace, qui en fait partie.",
};
