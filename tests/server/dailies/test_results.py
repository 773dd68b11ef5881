"""Streaks and statistics come from totals, which must equal the history that they stand for."""

import datetime as dt

from hypothesis import given, settings
from hypothesis import strategies as st

from samedeal_server import limits
from samedeal_server.dailies.service.results import streak_of
from samedeal_server.redis import keys
from tests.rigs.backups import back_up, restore_into
from tests.rigs.site import MONDAY, winning_line
from tests.rigs.valkey import Valkey

DATES = st.sets(st.integers(-45, 3).map(lambda days: MONDAY + dt.timedelta(days)), max_size=45)


@settings(derandomize=True, deadline=None)
@given(DATES, DATES)
def test_a_streak_from_bits_equals_one_counted_day_by_day(won, excused):
    current = best = 0
    for date in (MONDAY + dt.timedelta(days) for days in range(-45, 1)):
        current = current + 1 if date in won else current if date in excused else 0
        best = max(best, current)
    months = {}
    for date in won:
        months[date.replace(day=1)] = months.get(date.replace(day=1), 0) | 1 << date.day - 1
    assert streak_of(months, excused, MONDAY) == {"current": current, "best": best}


async def test_totals_span_months_and_need_no_board_once_settled_or_restored(
    start_site, clock, store, tmp_path
):
    clock.set(dt.datetime(2027, 1, 30, 12, tzinfo=dt.UTC))
    site = await start_site(variants="tripeaks")
    player, scores = await site.player(), []
    for seed in ("ref-0001", "ref-0002", "ref-0003"):
        await site.pin("tripeaks", seed)
        game = await player.play(await player.daily(), winning_line("tripeaks", seed))
        scores.append(game["score"])
        await site.advance(limits.DAY_MS)
    await site.services.dailies.close_ended_days()
    profile = await player.get("me/profile")
    assert profile["streak"] == {"current": 3, "best": 3}
    stats = {"variant": "tripeaks", "played": 3, "won": 3, "best_score": max(scores)}
    assert profile["stats"][0].items() >= stats.items()

    await back_up(store.url, tmp_path / "backup")
    with store.client() as redis:
        assert not redis.exists(keys.of_player(player.id).unsettled)
    with Valkey(tmp_path / "other", durable=False) as other:
        await restore_into(other.url, tmp_path / "backup")
        assert not other.call("EXISTS", keys.of_player(player.id).unsettled)
        restored = await start_site(other.url, variants="tripeaks")
        assert (await restored.api("GET", "me/profile", token=player.token)).body == profile
