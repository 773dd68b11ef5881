"""Winning lines of Klondike, as a person would play them."""

from collections.abc import Sequence

from samedeal_engine.games.klondike.outline import ALL_CARDS, Outline, Step, each
from samedeal_engine.games.klondike.rules import Klondike
from samedeal_engine.games.klondike.steps import moves_of, steps_of
from samedeal_engine.position import Move
from samedeal_engine.search.budget import Stop


def adapt(position: Klondike, line: Sequence[Move]) -> list[Move] | None:
    """A win from here by the card moves of a line that won from a position nearby."""
    steps = _follow(Outline.of(position, ALL_CARDS), steps_of(line))
    return None if steps is None else moves_of(position, steps)


def shorten(position: Klondike, line: Sequence[Move], stop: Stop) -> list[Move]:
    """Takes milliseconds whatever the line, so it ignores `stop`."""
    start = Outline.of(position, ALL_CARDS)
    steps = _follow(start, steps_of(line))
    assert steps is not None, "only a winning line can be shortened"
    reordered = _nearest_first(start, steps)
    steps = min(reordered, steps, key=lambda order: len(moves_of(position, order)))
    while (fewer := _without_detours(start, steps)) != steps:  # one detour can shield another
        steps = fewer
    return moves_of(position, steps)


def _follow(outline: Outline, steps: Sequence[Step]) -> list[Step] | None:
    """The steps that are not done already, if they can be taken and win."""
    taken = []
    for step in steps:
        to_foundation, to_column = outline.options()
        if (to_foundation if step > 0 else to_column) & abs(step):
            outline = outline.after(step)
            taken.append(step)
            if outline.founded == ALL_CARDS:
                return taken
        elif not (outline.founded if step > 0 else outline.face_up & ~outline.roots) & abs(step):
            return None
    return [] if outline.founded == ALL_CARDS else None


def _nearest_first(outline: Outline, steps: list[Step]) -> list[Step]:
    """Takes each step as early as the win allows, and before those that need more draws."""
    done = []
    while outline.founded != ALL_CARDS:
        step, steps = _nearest(outline, steps)
        done.append(step)
        outline = outline.after(step)
    return done


def _nearest(outline: Outline, steps: list[Step]) -> tuple[Step, list[Step]]:
    """The step with the fewest draws that keeps the win, and the steps left after it."""
    to_foundation, to_column = outline.options()
    builds = [-card for card in each(to_column) if -card in steps]
    options = [*each(to_foundation), *(s for s in builds if s == steps[0] or -s & ~outline.founded)]
    for step in sorted(options, key=lambda option: outline.draws_to(abs(option))):
        if step > 0:
            rest = [other for other in steps if abs(other) != step]
        else:
            rest = steps.copy()
            rest.remove(step)
        if step == steps[0] and rest == steps[1:]:
            break
        if (followed := _follow(outline.after(step), rest)) is not None:
            return step, followed
        if step == steps[0]:
            break
    return steps[0], steps[1:]


def _without_detours(outline: Outline, steps: list[Step]) -> list[Step]:
    """Drops each step that the win does not need, unless that costs more draws than it saves."""
    done = []
    while steps:
        step, *rest = steps
        shorter = _follow(outline, rest) if abs(step) in rest else None
        if shorter is not None and _length(outline, shorter) < _length(outline, steps):
            steps = shorter
        else:
            done.append(step)
            outline, steps = outline.after(step), rest
    return done


def _length(outline: Outline, steps: list[Step]) -> int:
    length = len(steps)
    for step in steps:
        length += outline.draws_to(abs(step))
        outline = outline.after(step)
    return length
