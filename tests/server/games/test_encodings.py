import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from redis.crc import key_slot

from samedeal_engine import VARIANTS
from samedeal_server.boards.store.boards import Result, pack, unpack
from samedeal_server.games.store import gamelog
from samedeal_server.ids import DailyId, GameRef
from samedeal_server.redis import keys
from tests.rigs.site import MONDAY

RESULTS = st.builds(
    Result,
    st.integers(0, 745),
    st.integers(0, 10_000),
    st.integers(0, 51 * 3_600_000),
)
seeded = settings(derandomize=True, database=None, deadline=None)


@seeded
@given(st.sampled_from(list(VARIANTS)), st.data())
def test_a_log_reads_back_as_it_was_written(variant, data):
    actions = [*VARIANTS[variant].move_table.codes, "draw", "undo", "hint", "resign"]
    entries = data.draw(st.lists(st.tuples(st.sampled_from(actions), st.integers(0, 10**11))))
    text = "".join(gamelog.encode(variant, action, after_ms) for action, after_ms in entries)
    times = [sum(ms for _, ms in entries[: n + 1]) for n in range(len(entries))]
    assert text.isascii() and text.isprintable()
    assert list(gamelog.decode(variant, text)) == [
        (a, ms) for (a, _), ms in zip(entries, times, strict=True)
    ]


@pytest.mark.parametrize(
    ("variant", "moves"), [("tripeaks", ["7H", "?"]), ("klondike-draw3", ["?", "KS:F"])]
)
def test_a_game_stored_in_format_1_still_reads(variant, moves):
    stored = '["p","tripeaks","s",5,"easy",164,905,true,false,false]\nP,H/QH6@RS'
    header, entries = gamelog.split(stored)
    assert (header.seed, header.par, header.ranked_until_ms) == ("s", 164, 900)
    assert list(gamelog.decode(variant, entries)) == [
        ("draw", 0),
        (moves[0], 1200),
        (moves[1], 5200),
        ("undo", 5200),
    ]


@seeded
@given(RESULTS, RESULTS)
def test_packed_results_keep_their_order_and_fit_a_double(one, other):
    assert unpack(int(float(pack(one)))) == one
    better = (one.score, -one.moves, -one.ms) > (other.score, -other.moves, -other.ms)
    assert (pack(one) > pack(other)) == better


def test_all_that_one_script_touches_lies_in_one_slot():
    daily = DailyId("tripeaks", MONDAY.replace(day=7))
    games = [GameRef.of_daily(daily, "p"), GameRef.retry_of_daily(daily, "p")]
    for names in (
        [*keys.of_daily_and_week(daily), *map(keys.game, games)],
        [*keys.of_race("222222"), keys.game(GameRef.of_race("222222", "p"))],
        keys.of_player("p"),
        keys.of_group("g"),
    ):
        assert len({key_slot(name.encode()) for name in names}) == 1
