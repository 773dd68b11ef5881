import json
from itertools import pairwise

from samedeal_engine import Record, coach, deck_of
from samedeal_server.games.service.pacing import bot_game
from samedeal_server.ids import GameRef
from samedeal_server.redis import keys

SEED = "ref-0003"


async def test_each_level_is_a_ghost_that_plays_as_that_bot_does(site):
    player = await site.player()
    for level in coach.LEVELS:
        game = await player.solo(seed=SEED, ghost="bot", level=level)
        ghost = await player.ok("ghost", game=game["game"])
        moves = coach.autoplay("tripeaks", deck_of(SEED), level)
        end = Record("tripeaks", SEED, moves).replay()
        assert (game["deal"]["bot"], ghost["level"], ghost["player"]) == (level, level, None)
        assert (ghost["score"], ghost["steps"]) == (end.best_score, end.best_steps)
        assert len((await player.ok("bot", game=game["game"], level=level))["steps"]) == len(moves)


async def test_no_start_waits_for_the_expert_who_plays_a_deal_once(site, solver_jobs):
    player, other = await site.player(), await site.player()
    game = await player.solo(seed=SEED, ghost="bot", level="expert")
    assert solver_jobs == []
    ghost = await player.get(f"games/{game['game']}/ghost")
    retry = await player.ok("retry", game=game["game"])
    assert await player.ok("ghost", game=retry["game"]) == ghost | {"game": retry["game"]}
    assert solver_jobs == ["bot_game"]
    assert (await other.api("GET", f"games/{game['game']}/ghost")).status == 403


async def test_a_level_is_one_of_three_and_goes_only_with_the_bot(site):
    player = await site.player()
    assert (await player.solo(seed=SEED, ghost="bot"))["deal"]["bot"] == "club"
    for fields in ({"level": "club"}, {"ghost": "bot", "level": "master"}):
        refused = await player.ask("start", mode="solo", variant="tripeaks", **fields)
        assert refused["code"] == "bad_request"


async def test_a_bot_stored_with_its_track_and_no_level_keeps_it_and_is_the_club(site, store):
    player = await site.player()
    game = (await player.solo(seed=SEED))["game"]
    key = keys.game(GameRef(game))
    header = [*json.loads(store.client().get(key))[:-1], ["bot", None, 2, False, [[1900, 3]]]]
    store.client().set(key, json.dumps(header) + "\n")
    ghost = await player.get(f"games/{game}/ghost")
    assert (ghost["level"], ghost["track"]) == ("club", [{"ms": 1900, "score": 3}])


async def test_the_bot_plays_solo_deals_only_and_at_a_human_pace(site):
    player = await site.player()
    bot = await player.ok("bot", game=(await player.solo(seed=SEED))["game"])
    assert bot["steps"][-1]["score"] > 0
    assert 1000 < bot["steps"][-1]["ms"] / len(bot["steps"]) < 3000
    assert (await player.ask("bot", game=(await player.daily())["game"]))["code"] == "forbidden"


def test_a_free_draw_takes_a_bot_less_than_half_as_long_as_other_moves():
    variant = "klondike-relaxed"
    times_ms = [0, *(ms for ms, _ in bot_game(variant, SEED, "club").scores)]
    took_ms = {True: [], False: []}
    moves = coach.autoplay(variant, deck_of(SEED), "club")
    for move, (before, after) in zip(moves, pairwise(times_ms), strict=True):
        took_ms[move in ("draw", "redeal")].append(after - before)
    assert 2 * max(took_ms[True]) < max(took_ms[False])
