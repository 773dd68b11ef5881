import json

import pytest

from samedeal_engine import Record, coach, deck_of
from tests.rigs.admins import rows, samedeal
from tests.rigs.site import SEED

SEEDS = ["ref-0001", "ref-0002", "ref-0003"]


def record_file(folder, moves, **fields):
    file = folder / "game.json"
    file.write_text(json.dumps({"variant": "tripeaks", "seed": SEED, "moves": moves, **fields}))
    return file


def test_autoplay_gives_the_same_games_in_input_order_from_any_number_of_jobs():
    words = ("autoplay", "klondike-draw3", *SEEDS, "--level", "club")
    alone, shared = (rows(*words, "--jobs", jobs) for jobs in (1, 2))
    for row in alone + shared:
        assert row.pop("cpu_ms") >= 0
    assert alone == shared
    for seed, row in zip(SEEDS, shared, strict=True):
        end = Record("klondike-draw3", seed, moves := row["moves"]).replay().position
        assert row == {"seed": seed, "moves": moves, "score": end.score, "won": end.won}


def test_autoplay_plays_a_deck_at_the_level_asked_and_gives_it_no_seed(tmp_path):
    (file := tmp_path / "decks.txt").write_text(" ".join(deck_of(SEED)).lower())
    [row] = rows("autoplay", "tripeaks", "--decks", file, "--level", "Novice")
    assert (row["seed"], row["moves"]) == (
        None,
        coach.autoplay("tripeaks", deck_of(SEED), "novice"),
    )


def test_autoplay_tells_a_person_each_result_and_sums_up():
    done = samedeal("autoplay", "tripeaks", *SEEDS, "--level", "club")
    assert [line.partition(":")[0] for line in done.stdout.splitlines()[::2]] == SEEDS
    assert f"Won {done.stdout.count(': won')} of 3 " in done.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("tripeaks",), "Give a seed"),
        (("poker", SEED), "not a variant"),
        (("tripeaks", SEED, "--jobs", 0), "--jobs must be"),
    ],
)
def test_autoplay_names_what_is_wrong_with_its_arguments(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        samedeal("autoplay", *arguments, "--level", "club")


def test_a_review_has_an_entry_for_each_move_that_stands(tmp_path):
    actions = ["draw", "draw", "undo", "hint", "draw", "resign"]
    [found] = rows("review", record_file(tmp_path, [action.upper() for action in actions]))
    judged = coach.judge(Record("tripeaks", SEED, actions))
    summary = coach.summary(judged)
    moves = [{"move": "draw", "best": m.best, "cost": m.cost, "win": m.win} for m in judged]
    assert len(moves) == 2
    assert found == {"accuracy": summary.accuracy, "luck": summary.luck, "moves": moves}


def test_a_review_tells_a_person_the_costliest_choices_and_why(tmp_path):
    judged = coach.judge(Record("tripeaks", SEED, ["draw"] * 6))
    worst = coach.summary(judged).costliest[0]
    text = samedeal("review", record_file(tmp_path, ["draw"] * 6)).stdout
    assert f"Move {worst + 1}, draw, cost {judged[worst].cost:.1f} points." in text
    assert judged[worst].better.reason in text


@pytest.mark.parametrize(
    ("moves", "fields", "cause"),
    [(["undo"], {}, "Move 1 is illegal"), (["draw"], {"score": 9}, "claims a score of 9")],
)
def test_a_record_that_does_not_verify_gets_no_review(tmp_path, moves, fields, cause):
    with pytest.raises(ValueError, match=cause):
        samedeal("review", record_file(tmp_path, moves, **fields))
