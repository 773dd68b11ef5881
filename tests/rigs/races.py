"""Races brought to a stage through the API."""

from samedeal_server import limits
from samedeal_server.races.feed import RaceTopic
from tests.rigs.site import winning_line

SEED = "ref-0003"
LINE = winning_line("tripeaks", SEED)


async def lobby(site, host, *guests, **fields):
    await site.stock("tripeaks", SEED)
    race = await host.ok("race.create", **{"variant": "tripeaks", "seconds": 600} | fields)
    for guest in guests:
        await guest.ok("race.join", race=race["race"])
    return race["race"]


async def running(site, *players):
    """The race's code, and each player's game. The first player is the host."""
    code = await lobby(site, *players)
    await players[0].ok("race.start", race=code)
    await site.advance(limits.COUNTDOWN_MS)
    return code, [await player.pushed("game") for player in players]


async def until_stuck(player, game):
    game = await player.play(game, ["draw"] * 23)
    while game["moves"]:
        game = await player.play(game, game["moves"][:1])
    assert game["status"] == "stuck"
    return game


async def wait(site, ms):
    """Let time pass in steps short enough for the server to vouch for those who are connected."""
    for step in range(0, ms, 10_000):
        await site.advance(min(10_000, ms - step))
        await site.app.feed.push_changes(RaceTopic)


def has(status):
    return lambda race: race["status"] == status
