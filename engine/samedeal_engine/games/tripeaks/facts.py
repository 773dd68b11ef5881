"""What a TriPeaks move does, for the coach to say."""

from collections.abc import Sequence

from samedeal_engine.games.tripeaks.rules import PEAK_TOPS, TriPeaks, face_up_places
from samedeal_engine.position import Move
from samedeal_engine.variant import Fact


def facts(position: TriPeaks, line: Sequence[Move]) -> list[Fact]:
    move = line[0]
    if move == "draw":
        if position.moves() == ["draw"]:
            return [Fact("no_play", "draws, since nothing fits")]
        return [Fact("waits", "saves the cards that fit for a longer run")]
    then, found = position.play(move), []
    in_sight = {position.peaks[place] for place in face_up_places(position.left)}
    if turned := len(face_up_places(then.left)) + 1 - len(in_sight):
        text = "turns a card" if turned == 1 else "turns two cards"
        found.append(Fact("turns", text, turned))
    if (position.left ^ then.left) & PEAK_TOPS:
        found.append(Fact("peak", "clears a peak"))
    if (run := 1 + _longest_run(then, in_sight)) > 1:
        found.append(Fact("run", f"keeps the run going for {run} cards", run))
    return found or [Fact("takes", "takes a card")]


def _longest_run(position: TriPeaks, in_sight: set[Move]) -> int:
    onward = in_sight.intersection(position.moves())
    return max((1 + _longest_run(position.play(card), in_sight) for card in onward), default=0)
