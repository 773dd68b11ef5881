export default {
  "learn.practise": "Treinar agora",
  "learn.rules": "As regras",
  "learn.tips": "Para jogar bem",
  "learn.questions": "Perguntas",
};
