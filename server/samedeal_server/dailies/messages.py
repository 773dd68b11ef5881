"""Dailies on the wire."""

from typing import NotRequired

from typing_extensions import TypedDict

from samedeal_server.boards.messages import Placing
from samedeal_server.wire import DayState, Difficulty


class DayResult(TypedDict):
    game: str
    score: int | None
    """The ranked score. Null if the day was first played after it closed."""
    won: bool
    """Won before the day closed, in a retry too: it counts for the streak."""
    solved: bool
    """Won at any time."""
    latest: NotRequired[str]
    """The last game of this deal: `game`, or a retry. A calendar has only the fields above."""
    playing: NotRequired[bool]
    """The last game can be continued."""
    won_score: NotRequired[int | None]


class Daily(TypedDict):
    date: str
    variant: str
    commitment: str
    seed: str | None
    difficulty: Difficulty | None
    par: int | None
    state: DayState
    void: bool
    mine: DayResult | None


class Streak(TypedDict):
    current: int
    best: int


class Today(TypedDict):
    date: str
    ms_left: int
    closing_ms_left: int | None
    """Until yesterday closes, in its last hour."""
    dailies: list[Daily]
    """A variant is missing while its deal is being prepared."""
    streak: Streak


class Calendar(TypedDict):
    month: str
    today: str
    dailies: list[Daily]


class DayPlacing(Placing):
    date: str


class Placings(TypedDict):
    placings: list[DayPlacing]
    """The earliest first."""
