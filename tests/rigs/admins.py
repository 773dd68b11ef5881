"""An admin, as a client and on the command line."""

import json
from unittest.mock import patch

from typer.testing import CliRunner

from samedeal_server.cli import app
from samedeal_server.redis import keys
from samedeal_server.redis.clock import StoreClock
from tests.rigs.site import winning_line


async def new_admin(site, name="Admin", hours=24 * 30):
    player = await site.player(name)
    code = await site.services.admins.new_code(hours)
    answer = await player.api("POST", "sessions/admin", {"code": code})
    assert answer.status == 201, answer
    return player


async def done(player, method, path, body=None):
    """The answer of an admin's route that must succeed."""
    answer = await player.api(method, f"admin/{path}", body)
    assert answer.status in (200, 201, 204), answer
    return answer.body


async def entrant(site, name, moves=None, variant="tripeaks", ms_a_move=0):
    """A new player, after that many moves of today's winning line; by default all."""
    player = await site.player(name)
    player.game = await player.daily(variant)
    for move in winning_line(variant)[:moves]:
        await site.advance(ms_a_move)
        player.game = await player.play(player.game, [move])
    return player


async def on_board(site, board="leaderboard", variant="tripeaks", date="today"):
    """Each name's score."""
    answer = await site.api("GET", f"daily/{variant}/{date}/{board}")
    return {row["player"]["name"]: row["score"] for row in answer.body["entries"]}


class SitesClock(StoreClock):
    """For a command beside a site whose clock the test moves: the time that the site last noted."""

    async def sync(self):
        await super().sync()
        if noted := await self._redis.call("HGET", keys.CALENDAR, "believed_ms"):
            self._offset_ms += int(noted) - self.now_ms()


def samedeal(*arguments):
    """The command in this process, which is quicker than starting one. A refusal is raised."""
    with (
        patch("samedeal_server.logs.set_up_logs"),  # which would take the logs from pytest
        patch("samedeal_server.services.StoreClock", SitesClock),
    ):
        result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result


def rows(*arguments):
    return [json.loads(line) for line in samedeal(*arguments, "--json").stdout.splitlines()]
