export default {
  "pile.peaks": "picos",
  "figure.streak": "Série",
  "game.peak": "Pico +{bonus}",
};
