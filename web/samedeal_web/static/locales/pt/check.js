export default {
  "check.about":
    "Antes de alguém jogar, o servidor publica um compromisso: a impressão digital da semente secreta da distribuição. Depois, publica a semente. Esta página recalcula a impressão digital e as cartas a partir da semente, aqui no seu navegador.",
  "check.seed": "Semente",
  "check.commitment": "Compromisso publicado",
  "check.computed": "Compromisso calculado aqui",
  "check.match": "Eles conferem. Esta é a distribuição prometida.",
  "check.mismatch": "Eles não conferem. Esta semente não é a que foi prometida.",
  "check.secret":
    "A semente fica em segredo até o dia se encerrar. Guarde o compromisso e volte para comparar.",
  "check.table": "Distribuídas na mesa, em ordem",
  "check.stock": "As demais, na ordem do monte",
  "check.method":
    "O compromisso é o SHA-256 de “SEMENTE:commit”. O baralho são as 52 cartas em ordem crescente do SHA-256 de “SEMENTE:CARTA”, em que o dez de copas é TH.",
  "check.numbered":
    "Esta semente indica o jogo número {number}. As cartas vêm do embaralhamento que deu número aos jogos, e não do SHA-256.",
  "check.choose": "Escolha um desafio do dia, ou cole uma semente e o compromisso dela.",
  "check.day": "Dia",
  "check.spaces": "Esta semente começa ou termina com um espaço, que conta como parte dela.",
};
