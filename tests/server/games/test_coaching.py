import asyncio
import time

import pytest

from samedeal_engine import VARIANTS, Record, coach
from samedeal_engine.solver import solve
from samedeal_server import limits
from samedeal_server.workers.scheduler import Priority
from tests.rigs.races import until_stuck
from tests.rigs.site import SEED, pin_today, winning_line

THROWN_AWAY = ["draw"] * 23


@pytest.mark.parametrize(
    "variant",
    [v if v == "tripeaks" else pytest.param(v, marks=pytest.mark.slow) for v in VARIANTS],
)
async def test_following_hints_wins_across_two_servers(site, start_site, variant):
    here = await site.player()
    there = await (await start_site()).tab_of(here)
    game = await here.solo(variant, seed=SEED)
    while game["status"] != "won":
        player = (here, there)[game["depth"] % 2]
        game = await player.act(game, "hint")
        assert game["hint"]["verdict"] == "winnable"
        game = await player.play(game, [game["hint"]["move"]])
        assert game["depth"] < 400


async def test_a_hint_gives_the_advice_and_says_when_it_has_peeked(site):
    player = await site.player()
    game = await player.play(await player.daily(), ["hint"])
    advice = coach.advice(Record("tripeaks", SEED, []).replay())
    assert [game["advice"][name] for name in ("move", "reason", "win")] == [
        advice.move,
        advice.reason,
        advice.win,
    ]
    assert "line" not in game["advice"]
    assert game["peeked"] == (game["hint"]["move"] != advice.move)
    assert (await player.play(game, [*THROWN_AWAY, "hint"]))["peeked"]


async def test_a_hint_that_may_not_peek_has_advice_alone_and_is_help(site):
    player = await site.player()
    game = await player.daily()
    hinted = await player.ok("hint", game=game["game"], seq=0, peek=False)
    assert hinted.keys() - game.keys() == {"advice"}
    assert hinted["ranked"]["frozen"]
    assert hinted["advice"] == (await player.act(hinted, "hint"))["advice"]


async def test_there_is_no_advice_where_no_move_is_left(site):
    player = await site.player()
    game = await until_stuck(player, await player.daily())
    assert (await player.ok("hint", game=game["game"], seq=game["seq"], peek=False))[
        "advice"
    ] is None


async def test_a_lost_position_says_how_many_undos_lead_back(site):
    player = await site.player()
    game = await player.play(await player.daily(), [*THROWN_AWAY, "hint"])
    undos = game["hint"]["undos"]
    assert game["hint"] == {"verdict": "unwinnable", "move": None, "undos": undos}
    game = await player.play(game, [*["undo"] * (undos - 1), "hint"])
    assert game["hint"]["undos"] == 1
    assert (await player.play(game, ["undo", "hint"]))["hint"]["verdict"] == "winnable"


async def test_a_deal_that_cannot_be_won_has_no_way_back(site):
    player = await site.player()
    game = await player.play(await player.solo("klondike-draw1", seed="ref-0004"), ["hint"])
    assert game["hint"] == {"verdict": "unwinnable", "move": None, "undos": None}


async def test_a_review_names_the_losing_move_and_is_recorded_as_a_hint(site):
    player = await site.player()
    await site.stock("tripeaks")
    game = await player.play(await player.solo(), [*THROWN_AWAY, "review"])
    review, depth = game["review"], game["review"]["lost_at"]
    assert (review["verdict"], review["played"]) == ("lost", "draw")
    kept = Record("tripeaks", SEED, [*THROWN_AWAY[:depth], review["better"]]).replay()
    assert solve(kept.position).verdict == "winnable"
    retry = await player.ok("retry", game=game["game"], depth=depth)
    assert review["better"] in retry["moves"]
    await site.advance(limits.DAY_MS)
    assert (await player.get(f"games/{game['game']}/record"))["moves"][-2:] == ["hint", "resign"]


async def test_a_review_of_a_game_that_is_over_is_no_action(site):
    player = await site.player()
    game = await player.play(await player.daily(), winning_line("tripeaks"))
    reviewed = await player.act(game, "review")
    assert reviewed.pop("review")["points_left"] == game["deal"]["par"] - game["score"]
    assert reviewed == game


async def test_a_full_solver_queue_refuses_help_but_delays_no_move(site, monkeypatch):
    monkeypatch.setattr(limits, "SOLVER_QUEUE", 2)
    player = await site.player()
    game = await player.play(await player.daily(), THROWN_AWAY[:22])
    run = site.services.scheduler.run
    busy = asyncio.gather(*(run(Priority.HINT, who, time.sleep, 0.5) for who in "ab"))
    refused = await player.act(game, "hint")
    game = await player.play(game, ["draw"])
    assert not busy.done()
    assert refused["code"] == "rate_limited"
    assert not game["ranked"]["frozen"]
    await busy


async def test_one_player_has_only_so_many_solver_jobs_at_once(start_site):
    site = await start_site(rate_limits=True)
    await pin_today(site)
    player = await site.player()
    game = await player.play(await player.daily(), ["resign"])
    tabs = [await site.tab_of(player) for _ in range(limits.SOLVER_JOBS_PER_PLAYER + 2)]
    busy = asyncio.gather(
        *(site.services.scheduler.run(Priority.REVIEW, who, time.sleep, 0.5) for who in "ab")
    )
    replies = await asyncio.gather(*(tab.act(game, "review") for tab in tabs))
    assert [reply.get("code") for reply in replies].count("rate_limited") == 2
    await busy


async def test_where_nothing_is_hidden_the_advice_is_the_hint_and_never_peeks(site):
    player = await site.player()
    game = await player.play(await player.solo("freecell", seed="ms-1"), ["6S:C"])
    assert game["table"]["cells"][0] == "6S"
    game = await player.ok("hint", game=game["game"], seq=game["seq"], peek=False)
    assert "hint" not in game
    hinted = await player.act(game, "hint")
    assert hinted["hint"]["move"] == hinted["advice"]["move"] == game["advice"]["move"]
    assert (hinted["peeked"], hinted["advice"]["win"]) == (False, 1)
