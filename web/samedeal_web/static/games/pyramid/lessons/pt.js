export default {
  "learn.pyramid.goal": "Some 13",
  "learn.pyramid.goal.text":
    "Vinte e oito cartas abertas formam uma pirâmide. Uma carta fica livre quando saem as duas que a cobrem. Toque em duas cartas livres que somem 13, e elas saem juntas. O rei vale 13 e sai sozinho. Limpe a pirâmide e você vence.",
  "learn.pyramid.goal.picture":
    "O 6 e o 7 somam 13. A dama e o ás também, e o rei não precisa de par.",
  "learn.pyramid.stock": "O monte e o descarte",
  "learn.pyramid.stock.text":
    "As outras 24 cartas são o monte. A do topo fica aberta e livre, assim como a do descarte: elas fazem par com a pirâmide ou entre si. Comprar leva a carta do topo do monte para o descarte. Quando o monte acaba, você pode virar o descarte, duas vezes por partida.",
  "learn.pyramid.stock.picture": "O 8 do topo do monte tira o 5 livre da pirâmide.",
  "learn.pyramid.both": "Faça primeiro os pares da pirâmide",
  "learn.pyramid.both.text":
    "Só a pirâmide precisa sumir. Um par dela tira duas cartas numa jogada só, e guarda as do monte para depois. Se puder escolher, tire a carta que libera mais.",
  "learn.pyramid.count": "Conte os pares possíveis",
  "learn.pyramid.count.text":
    "Cada carta só tem quatro parceiras possíveis, e não faz par com uma que a cubra, mesmo de longe. Antes de usar uma carta, veja se ela não é a última parceira de outra mais acima.",
  "learn.pyramid.count.picture":
    "Há três 9 na pirâmide, então o 4 do alto precisa do 9 do monte. O 4 de baixo tem de sair com o 9 de ouros.",
  "learn.pyramid.kings": "Tire logo os reis da pirâmide",
  "learn.pyramid.kings.text":
    "O rei não ajuda nenhuma outra carta, e ainda cobre algumas. Tire-o assim que ficar livre.",
  "learn.pyramid.order": "Lembre a ordem do monte",
  "learn.pyramid.order.text":
    "Ele passa na mesma ordem, três vezes ao todo. A carta que você deixa volta, então repare onde estão as que fazem falta e libere as parceiras delas a tempo.",
  "learn.pyramid.values": "Quanto vale cada carta?",
  "learn.pyramid.values.text":
    "O ás vale 1, o valete 11, a dama 12 e o rei 13. Os pares são ás e dama, 2 e valete, 3 e 10, 4 e 9, 5 e 8, 6 e 7. Os naipes não importam.",
  "learn.pyramid.leftover": "Preciso limpar o monte também?",
  "learn.pyramid.leftover.text":
    "Não. Você vence quando a pirâmide acaba, sobre o que sobrar no monte e no descarte.",
  "learn.pyramid.winnable": "Todo jogo tem solução?",
  "learn.pyramid.winnable.text":
    "Cerca de dois em cada três têm. Mas todo desafio do dia e toda corrida foram vencidos pelo solucionador antes de chegar a você, assim como os jogos solo, a menos que você desligue a opção ou escolha a semente. O solucionador conhece a ordem do monte, então às vezes é preciso sorte.",
  "learn.pyramid.score": "Como funciona a pontuação?",
  "learn.pyramid.score.text":
    "10 por carta tirada da pirâmide. A vitória vale sempre 280, então no ranking do dia os vencedores são ordenados por menos jogadas, depois pelo tempo. Comprar conta como jogada. O par é o menor número de jogadas que vence o seu jogo, conhecendo todas as cartas.",
};
