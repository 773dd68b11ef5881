"""A group's months on the wire."""

from typing_extensions import TypedDict

from samedeal_server.wire import Player


class MonthEntry(TypedDict):
    rank: int
    player: Player
    points: int
    days: int
    """How many they have a result in."""


class GroupMonth(TypedDict):
    variant: str
    month: str
    final: bool
    """Its last day has closed."""
    best_of: int
    entries: list[MonthEntry]


class MonthChampions(TypedDict):
    month: str
    points: int
    players: list[Player]
    shared_by: int
    """More than are listed, if very many share first place."""


class GroupChampions(TypedDict):
    months: list[MonthChampions]
    """The latest first. A month that nobody played is left out."""
    next: int | None
    """The next page's offset."""
