import pytest

from samedeal_engine import Record
from samedeal_engine.coach import Fortune, fair_game, fortune, is_scouting
from samedeal_engine.solver import par, solve
from tests.engine.coach.games import each_variant, fair_seeds
from tests.engine.layouts import deal

COPIED = Fortune(0, 0, 0, copied=True)
PLAIN = Fortune(0, 0, 0, copied=False)


def lucky(surprise):
    return Fortune(0, 0, surprise, copied=False)


def fortune_of(seed, line, variant="tripeaks"):
    return fortune(Record(variant, seed, list(line)))


def par_line(seed):
    return par(deal("tripeaks", seed).position).moves


@each_variant
@pytest.mark.slow
def test_the_solvers_line_is_flagged_and_the_club_bots_is_not(variant):
    seeds = fair_seeds(variant, 3)
    solved = [fortune_of(s, solve(deal(variant, s).position).moves, variant) for s in seeds]
    honest = [fortune_of(s, fair_game(variant, s), variant) for s in seeds]
    assert is_scouting(solved)
    assert all((game.luck, game.surprise, game.copied) == (game.usual, 0, False) for game in honest)


def test_the_par_line_is_flagged_for_its_luck_alone():
    seeds = fair_seeds("tripeaks", 5)
    assert is_scouting([lucky(fortune_of(seed, par_line(seed)).surprise) for seed in seeds])


def test_a_game_that_only_begins_as_the_solvers_is_no_copy_and_a_loss_is_no_surprise():
    for seed in fair_seeds("tripeaks", 3):
        half, nearly = (fortune_of(seed, par_line(seed)[:moves]) for moves in (20, -1))
        assert (half.copied, nearly.copied) == (False, True)
        assert nearly.luck > nearly.usual
        assert nearly.surprise == 0


def test_a_win_is_no_surprise_on_a_deal_that_the_club_bot_loses():
    line = solve(deal("klondike-draw1", "ref-0017").position).moves
    won = fortune_of("ref-0017", line, "klondike-draw1")
    assert won.luck > won.usual
    assert won.surprise == 0


def test_a_game_without_a_move_has_no_luck():
    game = fortune_of("ref-0001", [])
    assert (game.luck, game.copied) == (0, False)


@pytest.mark.parametrize(
    ("games", "flagged"),
    [
        ([], False),
        ([lucky(99)] * 2, False),
        ([lucky(8)] * 3, False),
        ([lucky(8.1)] * 3, True),
        ([lucky(9)] * 3 + [lucky(-4)], False),
        ([COPIED] * 2 + [PLAIN] * 3, False),
        ([COPIED] * 3 + [lucky(-99)] * 2, True),
    ],
)
def test_a_flag_takes_three_games_and_much_luck_or_three_copies(games, flagged):
    assert is_scouting(games) == flagged
