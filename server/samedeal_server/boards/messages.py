"""Boards on the wire."""

from typing import Annotated, Literal

from pydantic import Field
from typing_extensions import TypedDict

from samedeal_server.wire import Day, Id, Page, Player, Reply, Request, Variant

Period = Literal["day", "week"]


class WatchBoard(Request):
    type: Literal["board.watch", "board.unwatch"]
    variant: Variant
    date: Day = "today"
    period: Period = "day"
    group: Id | None = None
    around: bool = False
    """The rows around the player's own, instead of the top."""


class BoardPage(Page):
    limit: Annotated[int, Field(ge=1)] = 20
    """More than a page's limit gives one full page."""
    group: Id | None = None
    around: Literal["me"] | None = None


class WeekEntry(TypedDict):
    rank: int
    player: Player
    score: int


class DayEntry(WeekEntry):
    game: str
    actions: int
    steps: int | None
    """Null on a day that release 1.0 opened, which orders by `actions`."""
    ms: int
    won: bool
    helped: bool
    """It was won after help had frozen this result. Release 1.0 did not note that."""


class Board(Reply):
    type: Literal["board"]
    variant: str
    date: str
    period: Period
    group: str | None
    around: bool
    total: int
    offset: int
    entries: list[DayEntry] | list[WeekEntry]
    leader: DayEntry | WeekEntry | None
    hidden: int
    """How many of the day's rows are left off the board."""
    void: bool


class Bucket(TypedDict):
    low: int
    high: int
    count: int


class Placing(TypedDict):
    rank: int
    players: int
    percentile: int
    """The share of the other players with a worse result."""


class Scores(TypedDict):
    total: int
    median: int | None
    buckets: list[Bucket]
    mine: Placing | None
    hidden: bool
    """The player's own row is left off the board."""
