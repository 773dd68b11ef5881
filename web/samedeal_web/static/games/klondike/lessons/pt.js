export default {
  "learn.klondike.terms": "A mesa",
  "learn.klondike.terms.text":
    "Sete colunas têm 28 cartas, só a última de cada uma aberta. As outras 24 formam o monte, que você vira no descarte. As quatro fundações, uma por naipe, sobem do ás ao rei. Complete as quatro e você vence.",
  "learn.klondike.terms.picture":
    "Fundações, descarte e monte ficam acima das colunas. O 7 preto pode ir sobre o 8 vermelho.",
  "learn.klondike.moves": "Movendo as cartas",
  "learn.klondike.moves.text":
    "As colunas descem, vermelha sobre preta e preta sobre vermelha. Essa pilha é uma sequência, e uma carta aberta se move com todas as que estão sobre ela. A carta do topo do descarte também joga, e a do topo de uma fundação pode voltar. Uma carta oculta vira assim que fica livre. Toque numa carta para a jogada óbvia, ou arraste para escolher.",
  "learn.klondike.partial": "Mova parte de uma sequência para soltar uma carta",
  "learn.klondike.partial.text":
    "A sequência não precisa ir inteira. Se a fundação pede uma carta do meio dela, passe as que estão por cima para a outra carta de mesmo valor e cor.",
  "learn.klondike.partial.picture":
    "O 5 passa para o 6 de ouros, e o 6 de copas pode subir para a fundação.",
  "learn.klondike.kings": "Reis e colunas vazias",
  "learn.klondike.kings.text":
    "Só um rei, com a sua sequência, ocupa uma coluna vazia; por isso o espaço vale pouco sem um rei. Entre dois reis, escolha o que revela cartas ocultas, ou o que recebe uma dama que está atrapalhando.",
  "learn.klondike.kings.picture":
    "O rei vermelho revela uma carta e ainda recebe a dama preta. O rei preto não faz nada disso.",
  "learn.klondike.three": "Comprando três, às vezes compensa deixar uma carta",
  "learn.klondike.three.text":
    "O monte volta na mesma ordem, e só uma carta a cada três fica por cima. Tirar uma desloca todas as seguintes em uma posição na próxima passada. Então passe uma vez para aprender a ordem, e deixe uma carta jogável se tirá-la for enterrar outra mais útil.",
  "learn.klondike.three.picture":
    "O 7 serve e libera o 9. Também muda as cartas que aparecem na próxima passada.",
  "learn.klondike.variants": "Qual é a diferença entre as variantes?",
  "learn.klondike.variants.text":
    "Só o monte muda. O Klondike simples aqui é o jogo tranquilo: uma carta por vez e quantas passadas quiser. No de três cartas, viram-se três e só a de cima joga, também sem limite. No de uma passada, compra-se uma por vez e o monte nunca é refeito: a carta que você deixa passar pode não voltar.",
  "learn.klondike.winnable": "Todo jogo tem solução?",
  "learn.klondike.winnable.text":
    "Nem todo embaralhamento tem. Mas todo desafio do dia e toda corrida foram vencidos pelo solucionador antes de chegar a você, assim como os jogos solo, a menos que você desligue a opção ou escolha a semente. Se você errar, a dica diz quantas jogadas voltar.",
  "learn.klondike.score": "Como funciona a pontuação?",
  "learn.klondike.score.text":
    "10 por carta na fundação, 5 por carta oculta virada e 5 por carta do monte posta em jogo. A vitória vale sempre 745; por isso, no ranking do dia, os vencedores são ordenados por menos jogadas e depois pelo tempo. Quando o monte não tem limite, comprar não conta.",
};
