export default {
  "pile.peaks": "pics",
  "figure.streak": "Série",
  "game.peak": "Pic +{bonus}",
};
