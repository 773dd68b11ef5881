export default {
  "pile.cell": "célula {number}",
  "pile.vacancy": "célula livre",
  "action.vacancy": "{card} para uma célula livre",
  "say.tooLong":
    "A sequência tem {size} cartas, e só há espaço para mover {count}. Libere uma célula ou uma coluna.",
  "game.table.freecell":
    "Mesa de jogo. As setas escolhem uma carta, Enter a joga, C a põe numa célula, R lê a mesa.",
  "help.barred.freecell": "Em corrida ou torneio não há dicas.",
  "hint.nothing.freecell": "Nenhuma jogada vale a pena. Desfaça, ou comece outro jogo.",
  "keys.columns.freecell": "1 a 8: ir a uma coluna, ou pôr nela a carta da mão",
  "keys.cells": "C: pôr a carta numa célula livre. W: ir a cada carta das células",
  "keys.home": "F: subir a carta para a fundação",
  "par.freecell":
    "O par, {par} jogadas, é a vitória mais curta que o nosso solucionador achou, contando as 52 para as fundações. Nem sempre é a mais curta que existe: dá para superá-lo.",
};
