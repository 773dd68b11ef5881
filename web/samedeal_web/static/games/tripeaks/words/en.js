export default {
  "pile.peaks": "peaks",
  "figure.streak": "Streak",
  "game.peak": "Peak +{bonus}",
};
