export default {
  "learn.practise": "Practise now",
  "learn.rules": "The rules",
  "learn.tips": "Playing well",
  "learn.questions": "Questions",
};
