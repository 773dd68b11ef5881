"""How long a search may run. It polls a `Stop` about once a millisecond, and gives up when told."""

from collections.abc import Callable
from itertools import count

Stop = Callable[[], bool]

QUICK_POLLS = 8
"""Enough to decide most positions."""


class GaveUp(Exception):
    """The search was told to stop, or its table is full."""


def never() -> bool:
    return False


def latched(stop: Stop) -> Stop:
    """Once it has said stop it keeps saying so."""
    stopped = False

    def poll() -> bool:
        nonlocal stopped
        stopped = stopped or stop()
        return stopped

    return poll


def within(polls: int, stop: Stop) -> Stop:
    """Also says stop after so many polls."""
    counter = count()
    return lambda: next(counter) >= polls or stop()


def not_before(polls: int, stop: Stop) -> Stop:
    """Grants so many polls, even if time is up."""
    counter = count()
    return lambda: next(counter) >= polls and stop()
