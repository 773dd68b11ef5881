import pytest

from samedeal_engine import Ranked, Record
from samedeal_engine.record import BadRecord, typed_action


def record(moves, **fields):
    return Record("tripeaks", "ref-0001", moves.split(), **fields)


def test_a_record_arrives_at_its_ranked_result():
    game = record("7H 8D hint draw resign", score=3, ms=[5, 70, 80, 80, 99]).replay()
    assert (game.status, game.ranked) == ("resigned", Ranked(3, 2, 70, frozen=True))


def test_a_record_keeps_its_deadline_and_expiry():
    game = record("7H 8D", ms=[5, 70], ranked_until_ms=70, expired=True).replay()
    assert (game.status, game.ranked[:3]) == ("expired", (1, 1, 5))


def test_a_record_steps_from_the_deal_through_every_action():
    assert [game.position.score for game in record("7H 8D undo").steps()] == [0, 1, 3, 1]


@pytest.mark.parametrize(
    ("moves", "fields", "cause"),
    [
        ("7H QS", {}, "Move 2 is illegal: QS"),
        ("7H pass", {}, "Move 2 is illegal: 'pass' is not a move such as"),
        ("x" * 1000, {}, "'x{20}' is not a move"),
        ("resign draw", {}, "Move 2 is illegal: draw"),
        ("7H", {"score": 0}, "claims a score of 0, but its moves score 1"),
        ("7H", {"ms": []}, "1 moves but 0 times"),
        ("7H 8D", {"ms": [9, 8]}, "backwards at move 2"),
        ("7H", {"ms": [-1]}, "backwards at move 1"),
    ],
)
def test_a_false_record_is_refused_with_its_cause(moves, fields, cause):
    with pytest.raises(BadRecord, match=cause):
        record(moves, **fields).replay()


def test_a_typed_action_becomes_its_code_and_other_text_stays():
    typed = ["DRAW", " Undo", "7h:f", "10S", "10♥ : 3", "pass", "7h:9"]
    assert list(map(typed_action, typed)) == ["draw", "undo", "7H:F", "TS", "TH:3", "pass", "7h:9"]
