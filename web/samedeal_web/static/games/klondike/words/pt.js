export default {
  "keys.columns": "1 a 7: ir a uma coluna, ou pôr nela a carta da mão",
  "keys.piles": "W: ir ao descarte. F: subir a carta para a fundação",
};
