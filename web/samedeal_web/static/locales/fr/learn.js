export default {
  "learn.practise": "S’entraîner",
  "learn.rules": "Les règles",
  "learn.tips": "Bien jouer",
  "learn.questions": "Questions",
};
