from contextlib import closing
from types import SimpleNamespace

import pytest

from tests.rigs.site import SEED
from tests.web.table.gestures import STILL
from tests.web.table.wire import Wire


@pytest.fixture
def wire():
    with closing(Wire()) as wire:
        yield wire


@pytest.fixture
def sit(site, visit):
    """A page at a game in which these moves were already made. `stored()` is the server's game."""

    async def sit(variant="tripeaks", seed=SEED, moves=(), daily=False, wire=None, **options):
        player = await site.player("Ada")
        if daily and seed != SEED:
            await site.pin(variant, seed)
        game = await (player.daily(variant) if daily else player.solo(variant, seed=seed))
        await player.play(game, moves)
        path = f"daily/{variant}" if daily else f"play/{variant}?game={game['game']}"
        page = await visit(path, player=player, **STILL | options)
        if wire:
            await page.route_web_socket("**/ws", wire.connect)
            await page.reload()
        await page.locator(".game[data-status]").wait_for()

        async def actions():
            return (await player.ok("resume", game=game["game"], since=0))["actions"]

        return SimpleNamespace(
            page=page,
            player=player,
            game=game["game"],
            actions=actions,
            stored=lambda: player.ok("resume", game=game["game"]),
        )

    return sit
