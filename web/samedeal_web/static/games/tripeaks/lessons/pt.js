export default {
  "learn.tripeaks.goal": "Limpe os três picos",
  "learn.tripeaks.goal.text":
    "Vinte e oito cartas formam três picos. Qualquer carta aberta pode ir para o descarte se o seu valor for logo acima ou logo abaixo da carta do topo, e ela passa a ser a carta a seguir. Uma carta oculta vira quando saem as duas que a cobrem. Tire as 28 e você vence.",
  "learn.tripeaks.goal.picture": "Sobre um 7 vai um 6 ou um 8. Depois deste 8, vem o 9.",
  "learn.tripeaks.stock": "O monte",
  "learn.tripeaks.stock.text":
    "Toque no monte quando quiser para trocar a carta do descarte. Ele tem 23 cartas e só passa uma vez. Quando acaba e nenhuma carta serve, o jogo trava, e a sua pontuação continua valendo.",
  "learn.tripeaks.streak": "Planeje a série mais longa",
  "learn.tripeaks.streak.text":
    "Cada carta de uma série vale um ponto a mais que a anterior: seis seguidas dão 21, e duas séries de três, só 12. Antes de tocar, siga cada opção até o fim. A série pode mudar de direção em qualquer carta.",
  "learn.tripeaks.streak.picture": "O 4 não leva a nada à vista. O 6 segue com 7, 8, 9 e 10.",
  "learn.tripeaks.uncover": "Revele primeiro as cartas ocultas",
  "learn.tripeaks.uncover.text":
    "Quando duas cartas servem igualmente, tire a que vira mais cartas. Cada carta nova é mais uma chance de continuar.",
  "learn.tripeaks.uncover.picture":
    "Os dois valetes servem. O de copas vira duas cartas; o de espadas, só uma.",
  "learn.tripeaks.next": "Pense na próxima carta do topo",
  "learn.tripeaks.next.text":
    "A carta que você joga é a que terá de seguir. Prefira uma cujas vizinhas estejam na mesa e lembre quais valores já saíram: depois de todos os 5 e 7, nenhum 6 sai mais.",
  "learn.tripeaks.last": "Compre por último",
  "learn.tripeaks.last.text":
    "Comprar encerra a série e gasta uma das 23 cartas. Olhe a mesa inteira antes de recorrer ao monte.",
  "learn.tripeaks.three": "Abra os três picos",
  "learn.tripeaks.three.text":
    "Avance pela mesa toda, não por um pico só. Um pico deixado para o fim oferece poucas cartas de cada vez, justo quando o monte está acabando.",
  "learn.tripeaks.wrap": "Rei e ás são vizinhos?",
  "learn.tripeaks.wrap.text":
    "Sim, nos dois sentidos: dama, rei, ás, 2 é uma série, e o inverso também.",
  "learn.tripeaks.suits": "Os naipes importam?",
  "learn.tripeaks.suits.text": "Não. Só o valor importa.",
  "learn.tripeaks.winnable": "Todo jogo tem solução?",
  "learn.tripeaks.winnable.text":
    "Nem todo embaralhamento tem. Mas todo desafio do dia e toda corrida foram vencidos pelo solucionador antes de chegar a você, assim como os jogos solo, a menos que você desligue a opção ou escolha a semente. O solucionador vê as cartas ocultas, então às vezes é preciso sorte.",
  "learn.tripeaks.score": "Como funciona a pontuação?",
  "learn.tripeaks.score.text":
    "A primeira carta de uma série vale 1, a segunda 2, e assim por diante até você comprar. O topo de um pico soma 15, ou 30 no último dos três. Um jogo perfeito vale 466. O par é a melhor pontuação possível no seu jogo conhecendo todas as cartas; às vezes esse caminho não limpa a mesa.",
};
