"""A profile on the wire."""

from typing_extensions import TypedDict

from samedeal_server.dailies.messages import Streak
from samedeal_server.games.messages import ReviewedGame
from samedeal_server.groups.messages import GroupName
from samedeal_server.races.messages import PastRace
from samedeal_server.ratings.messages import Rating
from samedeal_server.tournaments.messages import PastTournament
from samedeal_server.wire import Player


class VariantStats(TypedDict):
    variant: str
    played: int
    won: int
    best_score: int
    """In any game, with help or not."""
    fewest_steps: int | None
    """In a win."""
    best_ms: int | None
    """Of a win that was no retry."""


class Profile(TypedDict):
    player: Player
    streak: Streak
    stats: list[VariantStats]
    """Dailies and solo games together."""
    accuracy: list[ReviewedGame]
    """The oldest first."""
    races: list[PastRace]
    """Finished ones, the latest first."""
    ratings: dict[str, Rating]
    tournaments: list[PastTournament]
    """Those that are over and in which they played, the latest first."""
    groups: list[GroupName]
