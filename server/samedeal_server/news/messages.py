"""News on the wire."""

from typing import Annotated, Literal

from pydantic import Field
from typing_extensions import TypedDict

from samedeal_server import wire


class WatchNews(wire.Request):
    type: Literal["news.watch"]


class Seen(wire.Body):
    until_ms: Annotated[int, Field(ge=0)]
    """The `at_ms` of the latest item that was shown."""


class NewsItem(TypedDict):
    kind: Literal[
        "race_over",
        "tournament_over",
        "tournament_cancelled",
        "challenge",
        "duel_hurry",
        "duel_over",
        "webhook_failed",
    ]
    subject: str
    """The code of the race, the tournament or the duel, or else the group's id."""
    at_ms: int
    seen: bool


class News(wire.Reply):
    type: Literal["news"]
    items: list[NewsItem]
    """The latest first."""
