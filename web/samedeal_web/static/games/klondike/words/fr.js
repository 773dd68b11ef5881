export default {
  "keys.columns": "1 à 7 : aller à une colonne, ou y poser la carte en main",
  "keys.piles": "W : aller à la défausse. F : monter la carte sur sa fondation",
};
