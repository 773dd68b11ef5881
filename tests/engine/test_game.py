import pytest

from samedeal_engine import Game, IllegalMove, Ranked, Record, deck_of
from samedeal_engine.coach import fair_game
from samedeal_engine.game import MAX_ACTIONS, TooManyActions
from samedeal_engine.solver import solve
from tests.engine.layouts import acted, deal

# The TriPeaks deal of ref-0001 has AD 6D QS 2S TH 4D TD 8D 7H 8C face up, on a waste of 8H.


def test_the_ranked_result_is_the_best_score_when_it_was_first_reached():
    game = deal("tripeaks").act("7H", 900).act("undo", 1000).act("7H", 1100)
    assert game.ranked == Ranked(score=1, actions=1, ms=900)
    assert game.act("8D", 1500).act("draw", 1600).ranked == Ranked(3, 4, 1500)


def test_undoing_a_move_that_showed_nothing_is_not_help():
    game = acted(deal("tripeaks"), "7H undo")
    assert (game.ranked.frozen, game.position.score, game.seq) == (False, 0, 2)


@pytest.mark.parametrize("help_", ["hint", "draw undo", "8D undo"])
def test_a_hint_or_the_undo_of_a_reveal_freezes_the_ranked_result(help_):
    helped = acted(deal("tripeaks"), f"7H {help_}")
    later = acted(helped, "8C draw")
    assert helped.ranked.frozen
    assert acted(later, "undo undo 8D").ranked == helped.ranked


def test_a_card_shown_before_does_not_reveal_again():
    game = acted(deal("klondike-draw3"), ["draw"] * 8)
    assert game.is_help("undo")
    assert not acted(game, "redeal draw undo undo").ranked.frozen
    assert not acted(game, "undo draw").is_help("undo")


def test_moves_from_the_deadline_on_do_not_count():
    game = deal("tripeaks")._replace(ranked_until_ms=1000).act("7H", 999).act("8D", 1000)
    assert (game.ranked, game.position.score) == (Ranked(1, 1, 999, frozen=True), 3)


def test_undo_reaches_back_to_the_deal_and_no_further():
    start = deal("klondike-relaxed")
    game = acted(start, ["draw"] * 24 + ["redeal"] + ["draw"] * 20 + ["undo"] * 45)
    assert game.position == start.position
    with pytest.raises(IllegalMove):
        game.act("undo")


def test_a_stuck_game_can_be_undone():
    game = acted(deal("tripeaks"), ["draw"] * 23)
    while game.moves():
        game = game.act(game.moves()[0])
    assert (game.status, game.over) == ("stuck", False)
    assert game.act("undo").status == "playing"


@pytest.mark.parametrize("action", ["draw", "undo", "hint", "resign"])
def test_a_game_that_is_over_takes_no_action(action):
    playing = deal("tripeaks").act("draw")
    games = (acted(deal("tripeaks", str(n)), fair_game("tripeaks", str(n))) for n in range(50))
    won = next(game for game in games if game.position.won)
    endings = {"won": won.expire(), "resigned": playing.act("resign"), "expired": playing.expire()}
    for status, game in endings.items():
        assert (game.status, game.moves()) == (status, [])
        with pytest.raises(IllegalMove):
            game.act(action)


def test_after_its_last_action_a_game_can_only_be_resigned():
    game = acted(deal("tripeaks"), ["draw", "undo"] * (MAX_ACTIONS // 2))
    for action in ("draw", "hint", "undo", "2C"):
        with pytest.raises(TooManyActions, match="10,000"):
            game.act(action)
    assert game.act("resign").status == "resigned"


def test_an_unknown_variant_is_named_with_the_choices():
    with pytest.raises(ValueError, match=r"'spider' .* tripeaks"):
        deal("spider")


@pytest.mark.parametrize(
    ("variant", "free"),
    [("tripeaks", 0), ("klondike-draw1", 0), ("klondike-relaxed", 1), ("klondike-draw3", 1)],
)
def test_a_draw_is_no_step_where_the_stock_has_no_limit_but_its_undo_is(variant, free):
    game = Game.deal(variant, deck_of("ref-0001")).act("draw")
    assert game.steps == 1 - free
    assert game.act("undo").act("hint").steps == 2 - free


def test_the_ranked_steps_stop_at_help_and_those_of_the_best_score_go_on():
    line = solve(Game.deal("klondike-relaxed", deck_of("ref-0017")).position).moves
    unaided = Record("klondike-relaxed", "ref-0017", line[:30]).replay()
    won = Record("klondike-relaxed", "ref-0017", [*line[:30], "hint", *line[30:]]).replay()
    counted = [move not in ("draw", "redeal") for move in line]
    assert won.ranked_steps == sum(counted[: unaided.ranked.actions]) < unaided.ranked.actions
    assert won.best_steps == sum(counted)
