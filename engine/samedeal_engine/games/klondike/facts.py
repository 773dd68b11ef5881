"""What a few Klondike moves do, for the coach to say."""

from collections.abc import Iterator, Sequence

from samedeal_engine.cards import BIT, BUILDS, RANK, SUIT
from samedeal_engine.games.klondike.rules import Klondike
from samedeal_engine.position import Move
from samedeal_engine.variant import Fact


def facts(position: Klondike, line: Sequence[Move]) -> list[Fact]:
    found, draws = [], 0
    while draws < len(line) and ":" not in line[draws]:
        position, draws = position.play(line[draws]), draws + 1
    if draws == len(line):
        return [Fact("looks", "shows new cards of the stock")]
    if draws:
        card = line[draws][:2]
        found.append(Fact("reaches", f"draws towards {card}", card=card))
    return [*found, *_of_step(position, line[draws])]


def _of_step(position: Klondike, move: Move) -> Iterator[Fact]:
    card, then = move[:2], position.play(move)
    source = next((n for n, column in enumerate(position.columns) if card in column), None)
    if source is not None and position.columns[source][0] == card:
        if down := len(position.down[source]):
            yield Fact("turns", f"turns a card in a column with {down} face down", down)
            return
        if RANK[card] < 13 and move[-1] != "F":
            yield Fact("empties", "empties a column for a king")
    if move[-1] == "F":
        yield Fact("home", "sends a card to its foundation")
    elif card in position.waste:
        yield Fact("builds", "brings a card from the stock into play")
    elif source is None:
        waiting = {*then.waste, *(column[0] for column in then.columns if column)}
        waiting.update(other for other in then.stock if then.shown & BIT[other])
        if waiting.intersection(BUILDS[card]):
            yield Fact("returns", "brings a card back to build on")
    elif (left := then.columns[source]) and RANK[left[-1]] == then.foundations[SUIT[left[-1]]] + 1:
        yield Fact("frees", f"frees {left[-1]} for its foundation", card=left[-1])
    for turner in sorted(_turners_free(then) - _turners_free(position))[:1]:
        yield Fact("leads", f"lets {turner} move, which turns a card", card=turner)


def _turners_free(position: Klondike) -> set[str]:
    turners = {up[0] for up, down in zip(position.columns, position.down, strict=True) if down}
    return turners & {move[:2] for move in position.moves()}
