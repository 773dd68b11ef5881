export default {
  "learn.freecell.terms": "A mesa",
  "learn.freecell.terms.text":
    "As 52 cartas são distribuídas abertas em oito colunas. Há quatro células, cada uma com lugar para uma carta, e quatro fundações, uma por naipe. Complete todas as fundações, do ás ao rei, e você vence.",
  "learn.freecell.terms.picture":
    "Fundações e células ficam acima das colunas. O 9 vermelho pode ir sobre o 10 preto.",
  "learn.freecell.moves": "Como mover as cartas",
  "learn.freecell.moves.text":
    "As colunas descem alternando vermelho e preto, e uma coluna vazia aceita qualquer carta. A última carta de uma coluna também pode esperar numa célula livre, até ter lugar numa coluna ou numa fundação. A fundação não devolve nada. Toque numa carta para a jogada óbvia, ou arraste para escolher. As cartas que não fazem mais falta sobem sozinhas.",
  "learn.freecell.runs": "Como mover uma sequência",
  "learn.freecell.runs.text":
    "Cartas em ordem formam uma sequência, que se move de uma vez se houver espaço para levá-las uma a uma. Você pode mover uma carta a mais que o número de células livres. Cada coluna vazia dobra esse número, menos a de destino.",
  "learn.freecell.runs.picture":
    "Há duas células livres, então três cartas podem ir juntas: o 10, o 9 e o 8 vão para o valete preto.",
  "learn.freecell.dig": "Desenterre o que as fundações pedem",
  "learn.freecell.dig.text":
    "Antes da primeira jogada, ache os ases e os 2. Comece pelos que têm menos cartas por cima, e planeje para onde vai cada uma delas.",
  "learn.freecell.dig.picture":
    "A dama vai para o rei preto e libera o 7 de paus, sem gastar uma célula.",
  "learn.freecell.cells": "Saiba como a carta vai sair da célula",
  "learn.freecell.cells.text":
    "Cada célula ocupada encurta as sequências que você pode mover. Use uma quando enxergar a saída da carta. O rei é o pior hóspede: só sai para uma coluna vazia, ou bem no fim.",
  "learn.freecell.column": "Esvazie uma coluna",
  "learn.freecell.column.text":
    "Uma coluna vazia vale mais que uma célula, pois guarda uma sequência inteira. Ao ocupá-la, escolha uma carta alta, que deixa mais espaço para construir.",
  "learn.freecell.column.picture":
    "O 9 vermelho deixa a coluna vazia. Aí dá para mover dez cartas de uma vez, em vez de cinco.",
  "learn.freecell.even": "Suba as fundações por igual",
  "learn.freecell.even.text":
    "Uma carta na fundação não segura mais nenhuma outra. Se os dois 7 pretos já subiram, um 6 vermelho fica sem carta onde se apoiar. Por isso, não adiante demais uma cor.",
  "learn.freecell.winnable": "Todo jogo tem solução?",
  "learn.freecell.winnable.text":
    "Quase todos têm. Todo desafio do dia e toda corrida foram vencidos pelo solucionador antes de chegar a você, assim como os jogos solo, a menos que você desligue a opção ou escolha o jogo. Não há sorte: se você perder, a análise mostra a jogada culpada.",
  "learn.freecell.number": "Posso jogar um jogo da Microsoft pelo número?",
  "learn.freecell.number.text":
    "Sim. Digite um número de 1 a 2.147.483.647 em “Jogo livre”, na página inicial, ou em “Novo jogo”, na mesa. Dos 32.000 clássicos, só o 11982 não tem solução.",
  "learn.freecell.score": "Como funciona a pontuação?",
  "learn.freecell.score.text":
    "10 por carta numa fundação. A vitória vale sempre 520, então no ranking do dia os vencedores são ordenados por menos jogadas, depois pelo tempo. Uma sequência conta como uma jogada, assim como cada carta que sobe, mesmo sozinha. O par é o menor número de jogadas que o nosso solucionador achou, e dá para superá-lo.",
  "learn.freecell.undo": "Desfazer conta como ajuda?",
  "learn.freecell.undo.text":
    "Não, pois nenhuma jogada mostra uma carta nova. Você pode desfazer no desafio do dia, numa corrida ou num duelo. Cada vez conta como uma jogada.",
  "learn.freecell.solver": "Alguém pode usar um solucionador?",
  "learn.freecell.solver.text":
    "Sim. Nada fica oculto, então qualquer pessoa pode passar um jogo a um solucionador e copiar as jogadas, e o site não tem como impedir. Um ranking de FreeCell vale mais entre pessoas que confiam umas nas outras, como num grupo.",
};
