export default {
  "dropped.title": "Jogadas que não foram salvas",
  "dropped.ok": "OK",
  "dropped.lost.one": "{count} jogada de {game} foi perdida:",
  "dropped.lost.other": "{count} jogadas de {game} foram perdidas:",
  "dropped.why.moved": "A partida tinha avançado em outra aba ou em outro aparelho.",
  "dropped.why.over": "A partida já tinha terminado.",
  "dropped.why.expired": "A partida tinha expirado.",
  "dropped.why.race": "A corrida tinha terminado.",
  "dropped.why.round": "Seu tempo nessa rodada tinha acabado.",
  "dropped.why.refused": "O servidor não aceitou continuar assim.",
  "dropped.waiting.one": "{count} jogada de {game} pode não ter sido salva:",
  "dropped.waiting.other": "{count} jogadas de {game} podem não ter sido salvas:",
  "dropped.until":
    "A conta dessa partida não está mais conectada. Para salvá-la, entre com essa conta neste navegador em até {days} dias.",
};
