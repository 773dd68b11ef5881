"""What a Pyramid move does, for the coach to say."""

from collections.abc import Sequence

from samedeal_engine.games.pyramid.rules import Pyramid, free_places
from samedeal_engine.position import Move
from samedeal_engine.variant import Fact

_CARDS = {1: "a card", 2: "two cards", 3: "three cards", 4: "four cards"}


def facts(position: Pyramid, line: Sequence[Move]) -> list[Fact]:
    move = line[0]
    if move == "redeal":
        return [Fact("redeals", "turns the waste over")]
    if move == "draw":
        if position.moves() == ["draw"]:
            return [Fact("no_play", "draws, since nothing fits")]
        return [Fact("waits", "draws, and saves the pair for a card that needs it more")]
    left = position.play(move).left
    if not (cleared := (position.left ^ left).bit_count()):
        return [Fact("thins", "thins out the stock and the waste")]
    found = [Fact("clears", f"removes {_CARDS[cleared]} from the pyramid", cleared)]
    if freed := len(free_places(left)) + cleared - len(free_places(position.left)):
        found.append(Fact("frees", f"uncovers {_CARDS[freed]}", freed))
    return found
