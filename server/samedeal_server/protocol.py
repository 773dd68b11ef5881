"""All that a socket carries, and every message as one JSON Schema."""

from functools import cache
from typing import Annotated, Any

from pydantic import Field, TypeAdapter
from pydantic.json_schema import JsonSchemaMode
from typing_extensions import is_typeddict

from samedeal_server import wire
from samedeal_server.admin import messages as admin
from samedeal_server.boards import messages as boards
from samedeal_server.dailies import messages as dailies
from samedeal_server.games import messages as games
from samedeal_server.groups import messages as groups
from samedeal_server.moderation import messages as moderation
from samedeal_server.months import messages as months
from samedeal_server.news import messages as news
from samedeal_server.players import messages as players
from samedeal_server.profiles import messages as profiles
from samedeal_server.races import messages as races
from samedeal_server.ratings import messages as ratings
from samedeal_server.schedule import messages as schedule
from samedeal_server.tournaments import messages as tournaments
from samedeal_server.webhooks import messages as webhooks

SocketRequest = Annotated[
    games.GameRequest
    | races.RaceRequest
    | tournaments.WatchTournament
    | boards.WatchBoard
    | news.WatchNews
    | wire.Ping,
    Field(discriminator="type"),
]
SocketReply = (
    games.Game
    | races.Race
    | tournaments.Tournament
    | boards.Board
    | games.Analysis
    | games.Bot
    | games.Ghost
    | news.News
    | wire.Pong
    | wire.Error
)
_MESSAGES = (
    *(admin, boards, dailies, games, groups, moderation, months),
    *(players, profiles, races, ratings, schedule, tournaments, webhooks),
)


@cache
def schema() -> dict[str, Any]:
    """It accepts any frame of the socket. `request` and `reply` in `$defs` tell the two apart."""
    shapes: dict[str, Any] = {
        "request": SocketRequest,
        "reply": SocketReply,
        **{
            name: shape
            for module in _MESSAGES
            for name, shape in vars(module).items()
            if is_typeddict(shape) and shape.__module__ == module.__name__
        },
    }
    mode: JsonSchemaMode = "validation"
    named, document = TypeAdapter.json_schemas(
        [(name, mode, TypeAdapter(shape)) for name, shape in shapes.items()]
    )
    sides = {side: named[side, mode] for side in ("request", "reply")}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "samedeal",
        "anyOf": [{"$ref": f"#/$defs/{side}"} for side in sides],
        "$defs": document["$defs"] | sides,
    }
