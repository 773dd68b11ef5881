import asyncio

import pytest

from samedeal_engine import VARIANTS
from samedeal_server.dailies.store.dailies import DailyStore
from samedeal_server.games.store import gamelog
from samedeal_server.ids import DailyId, GameRef
from samedeal_server.limits import HOUR_MS
from samedeal_server.redis import keys
from samedeal_server.redis.scripts import SCRIPTS
from tests.rigs.admins import done, entrant, new_admin
from tests.rigs.site import MONDAY, SEED, winning_line

DAILY = DailyId("tripeaks", MONDAY)
NAMES = keys.of_daily(DAILY)
LINE = winning_line("tripeaks")


async def test_honest_games_of_every_kind_pass(site):
    for variant in VARIANTS:
        await entrant(site, "Some", 5, variant, ms_a_move=700)
    helped, retrier, late = [await entrant(site, name, 3) for name in ("Help", "Retry", "Late")]
    await helped.play(helped.game, ["undo", LINE[2], "hint", *LINE[3:]])
    await retrier.play(await retrier.ok("retry", game=retrier.game["game"]), LINE)
    await site.advance(13 * HOUR_MS)
    await late.play(late.game, LINE[3:])
    afterwards = await site.player()
    await afterwards.play(await afterwards.daily(date=str(MONDAY)), LINE[:2])
    assert await site.services.audit.run(MONDAY) == (len(VARIANTS) + 3, [])


async def test_an_audit_in_mid_play_raises_no_false_alarm(site):
    playing = asyncio.gather(*(entrant(site, "Busy", ms_a_move=1) for _ in range(8)))
    audits = 0
    while not playing.done():
        assert (await site.services.audit.run(MONDAY)).mismatches == []
        audits += 1
    await playing
    assert audits > 1


async def test_more_games_than_one_batch_are_each_replayed_once(site):
    for number in range(450):
        header = gamelog.Header(f"{number:012}", "tripeaks", SEED, 0, closes_ms=1, ranked=True)
        await site.services.parts.get(DailyStore).start(DAILY, header, hidden=number % 3 == 0)
    assert await site.services.audit.run(MONDAY) == (450, [])


DAMAGE = {
    "The row says": [("ZINCRBY", NAMES.board, 1, "PLAYER")],
    "has no row": [("ZREM", NAMES.board, "PLAYER"), ("DEL", NAMES.week), ("DEL", NAMES.wins)],
    "both on the board and hidden": [("ZADD", NAMES.hidden, 1, "PLAYER")],
    "though the day is void": [("HSET", NAMES.deal, "void", 1)],
    "days add up to": [("ZINCRBY", NAMES.week, 1, "PLAYER")],
    "not marked so": [("DEL", NAMES.wins)],
    "no ranked game": [("DEL", "GAME")],
    "is illegal": [("APPEND", "GAME", gamelog.encode("tripeaks", "draw", 0))],
    "cannot be read": [("SET", "GAME", "[1]")],
    "deal that was committed to": [("HSET", NAMES.deal, "seed", "ref-0001")],
    "does not match a commitment": [("DEL", keys.SEEDS)],
    "does not win the deal": [("HSET", NAMES.deal, "line", "draw")],
}


@pytest.mark.parametrize("problem", DAMAGE)
async def test_each_kind_of_damage_is_named_and_no_seed_with_it(site, problem):
    admin, player = await new_admin(site), await entrant(site, "Winner")
    parts = {"PLAYER": player.id, "GAME": keys.game(GameRef.of_daily(DAILY, player.id))}
    for command in DAMAGE[problem]:
        await site.services.redis.call(*(parts.get(part, part) for part in command))
    found = (await done(admin, "GET", "days/today/audit"))["mismatches"]
    subjects = {one["subject"] for one in found if problem in one["problem"]}
    assert subjects & {player.game["game"], str(DAILY)}, found
    assert "ref-00" not in str(found)


async def test_a_win_that_never_happened_and_a_sum_from_nowhere_are_named(site):
    player, link = await entrant(site, "Loser", 2), site.services.redis
    await link.call("HSET", NAMES.wins, player.id, "game")
    await link.call("ZADD", NAMES.week, 99, "ghost0000000")
    assert sorted(problem for _, problem in (await site.services.audit.run(MONDAY))[1]) == [
        "The game is marked as won, but was not won in time.",
        "The week's board says 99, but its days add up to nothing.",
    ]


async def test_a_sound_day_is_audited_without_a_walk_through_the_sites_keys(site, monkeypatch):
    await entrant(site, "Ana", 2)
    monkeypatch.delitem(SCRIPTS, "daily_scan")
    assert await site.services.audit.run(MONDAY) == (1, [])
