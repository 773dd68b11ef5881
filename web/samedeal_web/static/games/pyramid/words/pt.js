export default {
  "pile.row": "fileira {number}",
  "pile.top": "topo do monte",
  "figure.redeals": "Voltas",
  "game.table.pyramid":
    "Mesa de jogo. As setas escolhem uma carta, Enter a seleciona e depois o par, Espaço compra, R lê a mesa.",
  "keys.enter.pyramid": "Enter: selecioná-la, depois o par, ou tirar um rei. Esc: soltar",
  "keys.talon": "S: ir ao topo do monte. W: ir ao descarte",
  "par.pyramid":
    "O par, {par} jogadas, é a vitória mais curta possível, contando as compras. Foi achado conhecendo todo o monte de antemão.",
};
