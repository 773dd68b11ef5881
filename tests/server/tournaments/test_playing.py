"""Entering a tournament, playing its rounds, and what they are worth."""

import asyncio
import json

import pytest

from samedeal_engine import Record, commitment_of, deck_of
from samedeal_server import limits
from samedeal_server.tournaments.socket import TournamentTopic
from tests.rigs.site import SEED
from tests.rigs.tournaments import (
    LINE,
    ask_to_start,
    enter,
    new_tournament,
    play_round,
    points,
)


@pytest.fixture
async def people(site):
    return [await site.player(name) for name in ("Ana", "Bo", "Cy")]


async def test_a_place_is_worth_its_share_of_100_and_equal_results_share_it(site, people):
    ana, bo, cy = people
    idle = await site.player("Di")
    code = await new_tournament(site, ana, *people, idle)
    for player, moves in ((ana, 9), (bo, 9), (cy, 0)):
        await play_round(player, code, 1, moves)
    await play_round(cy, code, 2, 9)
    game = await play_round(bo, code, 2, 0)
    await site.advance(1)
    await bo.play(game, LINE[:9])
    shown = (await site.api("GET", f"tournaments/{code}")).body
    first, second = ([(r["rank"], r["points"]) for r in one["results"]] for one in shown["rounds"])
    assert (first, second) == ([(1, 100), (1, 100), (3, 33)], [(1, 100), (2, 50)])
    assert points(shown) == [(1, "Bo", 150), (2, "Cy", 133), (3, "Ana", 100), (4, "Di", 0)]


async def test_only_the_best_rounds_count(site, people):
    ana, bo, _ = people
    code = await new_tournament(site, ana, ana, bo, variants=["tripeaks"] * 3, best_of=2)
    for round, winner, loser in ((1, ana, bo), (2, bo, ana), (3, ana, bo)):
        await play_round(winner, code, round, 5)
        await play_round(loser, code, round, 0)
    shown = await ana.get(f"tournaments/{code}?limit=1&offset=1")
    assert points(shown) == [(2, "Bo", 150)]
    assert [cell["counts"] for cell in shown["you"]["standing"]["rounds"]] == [True, False, True]


async def test_a_round_is_for_entrants_while_it_is_open_and_each_has_one_game(site, people):
    ana, bo, cy = people
    starts_ms = site.clock.ms + 1000
    code = await new_tournament(site, ana, bo, starts_ms=starts_ms, every_seconds=600)
    assert (await bo.get(f"tournaments/{code}"))["status"] == "upcoming"
    assert (await ask_to_start(bo, code))["reason"] == "round_not_open"
    await site.advance(1000)
    assert (await ask_to_start(ana, code))["reason"] == "not_entered"
    assert (await ask_to_start(bo, code, 3))["reason"] == "no_round"
    tabs = [await site.tab_of(bo) for _ in range(3)]
    games = await asyncio.gather(*(ask_to_start(tab, code) for tab in tabs))
    assert games[0] == games[1] == games[2]
    game = await bo.play(games[0], LINE[:3])
    assert await ask_to_start(bo, code.lower()) == game

    await site.advance(600_000)
    await enter(cy, code)
    assert (await ask_to_start(cy, code))["reason"] == "round_closed"
    assert (await ask_to_start(cy, code, 2))["status"] == "playing"
    assert (await ask_to_start(bo, code))["status"] == "expired"
    await site.advance(600_000)
    assert (await ana.api("POST", f"tournaments/{code}/join")).body["reason"] == "tournament_ended"
    assert (await bo.get(f"tournaments/{code}"))["status"] == "over"


@pytest.mark.parametrize(("late_ms", "has_ms"), [(0, 180_000), (590_000, 10_000)])
async def test_a_game_ends_after_its_seconds_or_with_its_round(site, people, late_ms, has_ms):
    ana = people[0]
    code = await new_tournament(site, ana, ana)
    await site.advance(late_ms)
    game = await play_round(ana, code, 1, 0)
    assert game["deal"]["closes_ms"] == site.clock.ms + has_ms
    await site.advance(has_ms - 1)
    game = await ana.play(game, LINE[:3])
    await site.advance(1)
    assert (await ana.act(game, LINE[3]))["reason"] == "game_over"
    [result] = (await ana.get(f"tournaments/{code}"))["rounds"][0]["results"]
    assert (result["score"], result["ms"], result["status"]) == (
        game["score"],
        has_ms - 1,
        "expired",
    )


async def test_nothing_of_a_deal_is_told_and_no_help_given_until_its_round_closes(site, people):
    ana, bo, _ = people
    code = await new_tournament(site, ana, bo)
    game = await play_round(bo, code, 1, 0, ["draw"])
    assert not game["allows_help"]
    for action in ("hint", "undo", "review"):
        assert (await bo.act(game, action))["code"] == "forbidden"
    game = await bo.play(game, ["resign"])
    await site.advance(599_999)
    for request in ("retry", "review", "analysis"):
        assert (await bo.ask(request, game=game["game"], seq=game["seq"]))["code"] == "forbidden"
    asked = {"mode": "solo", "variant": "tripeaks", "ghost": game["game"]}
    assert (await ana.ask("start", **asked))["reason"] == "seed_secret"
    for part in ("record", "replay"):
        assert (await bo.api("GET", f"games/{game['game']}/{part}")).status == 403
    paths = (f"tournaments/{code}", "tournaments", "me/data", "me/games")
    told = json.dumps([await player.get(path) for player in (ana, bo) for path in paths])
    assert commitment_of(SEED) in told
    assert [secret for secret in (SEED, *map(json.dumps, deck_of(SEED))) if secret in told] == []

    await site.advance(1)
    assert (await bo.act(game, "review"))["allows_help"]
    assert (await ana.get(f"tournaments/{code}"))["rounds"][0]["seed"] == SEED


async def test_a_record_replays_to_its_row(site, people):
    ana = people[0]
    code = await new_tournament(site, ana, ana, variants=["klondike-draw3"])
    game = await play_round(ana, code, 1, 0)
    await site.advance(1234)
    await play_round(ana, code, 1, 20)
    await site.advance(600_000)
    [row] = (await ana.get(f"tournaments/{code}"))["rounds"][0]["results"]
    ranked = Record(**await ana.get(f"games/{game['game']}/record")).replay().ranked
    assert (row["score"], row["ms"]) == (ranked.score, ranked.ms) != (0, 0)


async def test_a_closed_round_takes_no_move_from_a_server_whose_clock_is_behind(
    site, start_site, people
):
    ana = people[0]
    code = await new_tournament(site, ana, ana, open_seconds=180)
    behind = await start_site(clock=type(site.clock)())
    tab = await behind.tab_of(ana)
    game = await play_round(tab, code, 1, 0)
    await site.advance(180_000)
    assert (await ana.get(f"tournaments/{code}"))["rounds"][0]["seed"]
    assert (await tab.act(game, LINE[0]))["reason"] == "game_over"
    assert (await ask_to_start(tab, code, 2))["reason"] == "round_closed"


async def test_a_leap_of_the_clock_opens_and_closes_nothing_until_it_is_believed(site, people):
    ana = people[0]
    days = {"every_seconds": 3 * 86_400, "open_seconds": 86_400}
    code = await new_tournament(site, ana, ana, **days)
    await site.services.clock.sync()
    site.clock.ms += 3 * limits.DAY_MS
    await site.services.clock.sync()
    assert (await ask_to_start(ana, code, 2))["reason"] == "clock_leapt"
    site.clock.ms -= 3 * limits.DAY_MS
    await site.services.clock.sync()
    assert (await ask_to_start(ana, code, 1))["status"] == "playing"


async def test_whoever_leaves_is_not_waited_for_and_keeps_what_they_played(site, people):
    ana, bo, cy = people
    code = await new_tournament(site, ana, *people)
    await play_round(bo, code, 1, 3)
    for player in (bo, cy):
        assert (await player.api("POST", f"tournaments/{code}/leave")).status == 204
    shown = await ana.get(f"tournaments/{code}")
    assert points(shown) == [(1, "Bo", 100), (2, "Ana", 0)]
    assert [round["waiting_for"] for round in shown["rounds"]] == [1, 1]
    assert (await cy.get("tournaments"))["tournaments"] == []
    assert (await ask_to_start(bo, code, 2))["reason"] == "not_entered"
    assert (await enter(bo, code))["you"]["entered"]


async def test_a_watcher_is_pushed_the_leaders_their_own_row_and_each_opening(site, people):
    ana, bo, cy = people
    code = await new_tournament(site, ana, *people, every_seconds=600)
    await cy.ok("tournament.watch", tournament=code, limit=1)
    await play_round(bo, code, 1, 5)
    pushed = await cy.pushed("tournament", lambda one: one["standings"][0]["points"])
    assert points(pushed) == [(1, "Bo", 100)]
    assert pushed["you"]["standing"]["rank"] == 2
    await site.advance(600_000)
    pushed = await cy.pushed("tournament", lambda one: one["rounds"][1]["state"] == "open")
    assert pushed == await cy.ok("tournament.unwatch", tournament=code, limit=1)
    assert site.app.feed.topics(TournamentTopic) == {}


async def test_a_full_tournament_says_so(site, people, store):
    ana, bo, _ = people
    code = await new_tournament(site, ana, ana)
    with store.client() as redis:
        crowd = {f"{n:012}": 0 for n in range(limits.ENTRANTS - 1)}
        redis.zadd(f"sd:{{tournament:{code}}}:entrants", crowd)
    assert (await bo.api("POST", f"tournaments/{code}/join")).body["reason"] == "tournament_full"
    assert (await bo.get("tournaments"))["tournaments"] == []
    assert (await ask_to_start(ana, code))["status"] == "playing"
