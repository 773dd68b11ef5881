import asyncio
from functools import partial

import pytest

from samedeal_engine import VARIANTS, Record, coach, deck_of
from samedeal_engine.solver import par
from samedeal_server import limits
from samedeal_server.games.store import gamelog
from samedeal_server.moderation.service.scouts import measure
from tests.rigs.admins import done, new_admin, rows
from tests.rigs.site import SEED

SEEDS = ["68", "117", "138", "465", "580"]  # on these, knowing the cards is worth a lot


def par_line(seed):
    return list(par(VARIANTS["tripeaks"](deck_of(seed))).moves)


def log_of(actions, **header):
    entries = map(partial(gamelog.encode, "tripeaks", after_ms=1000), actions)
    return gamelog.Header("p", "tripeaks", SEED, 0, ranked=True, **header).encode() + "".join(
        entries
    )


async def lucky(admin):
    return (await done(admin, "GET", "days/today/lucky"))["lucky"]


@pytest.fixture
async def week(start_site):
    """A scout and an honest player, on the fifth day in a row that both have played."""
    site = await start_site()
    scout, honest = await site.player("Scout"), await site.player("Honest")
    for seed in SEEDS:
        await site.advance(limits.DAY_MS)
        await site.pin("tripeaks", seed)
        await scout.play(await scout.daily(), par_line(seed))
        await honest.play(await honest.daily(), coach.fair_game("tripeaks", seed))
    return site, scout


async def test_only_the_scout_is_flagged_with_the_evidence_and_nothing_changes(
    week, store, solver_jobs
):
    site, scout = week
    admin, board = await new_admin(site), await scout.get("daily/tripeaks/today/leaderboard")
    [flag] = await lucky(admin)
    assert (flag["player"]["id"], flag["variant"]) == (scout.id, "tripeaks")
    assert [game["date"] for game in flag["games"]] == [f"2027-03-0{day}" for day in range(2, 7)]
    assert all(game["won"] and game["copied"] for game in flag["games"])
    assert sum(game["luck"] - game["usual"] for game in flag["games"]) > 0
    assert await scout.get("daily/tripeaks/today/leaderboard") == board

    assert await lucky(admin) == [flag]
    assert solver_jobs.count("measure") == 2 * len(SEEDS)

    listed = await asyncio.to_thread(rows, "players", "lucky", "--redis-url", store.url)
    assert [(row["id"], row["game"]) for row in listed] == [
        (scout.id, game["game"]) for game in flag["games"]
    ]


async def test_a_scout_stays_flagged_when_deleted_and_until_hidden(week):
    site, scout = week
    admin = await new_admin(site)
    await scout.api("DELETE", "me")
    assert [flag["player"] for flag in await lucky(admin)] == [{"id": scout.id, "name": ""}]
    await done(admin, "PATCH", f"players/{scout.id}", {"hidden": True})
    assert await lucky(admin) == []


def test_luck_after_help_or_after_the_days_close_is_not_counted():
    line = par_line(SEED)
    ranked = (coach.fortune(Record("tripeaks", SEED, line[:5])), False)
    assert measure(log_of([*line[:5], "hint", *line[5:]])) == ranked
    assert measure(log_of(line, closes_ms=5500)) == ranked


def test_a_damaged_game_has_no_luck():
    assert [measure(log) for log in ("", log_of(["undo"]))] == [None, None]
