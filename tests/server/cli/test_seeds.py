import pytest

from samedeal_engine import Record, commitment_of, deck_of
from tests.rigs.admins import rows, samedeal
from tests.rigs.site import SEED


@pytest.fixture(autouse=True)
def no_store(monkeypatch):
    monkeypatch.setenv("SAMEDEAL_REDIS_URL", "not a store")


def test_found_seeds_are_of_the_difficulty_par_and_skill_that_show_gives_them():
    wanted = ("--difficulty", "easy", "--min-par", 150, "--max-par", 220)
    found = rows("seeds", "find", "tripeaks", "--count", 2, *wanted)
    assert len({row["seed"] for row in found}) == 2
    for row in found:
        [shown] = rows("seeds", "show", "tripeaks", row["seed"])
        assert (shown["difficulty"], shown["par"]) == ("easy", row["par"])
        assert (shown["skill"], shown["fair"]) == (row["skill"], True)
        assert row["skill"] > 0
        assert 150 <= shown["par"] <= 220
        assert Record("tripeaks", row["seed"], shown["moves"]).replay().status == "won"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("klondike-draw1", "--min-par", 1), "has no par"),
        (("tripeaks", "--min-par", 9, "--max-par", 8), "No par lies between"),
        (("tripeaks", "--min-par", 467, "--limit", 0.1), "Found 0 of 10"),
        (("tripeaks", "--schedule", "soon"), "not a date"),
        (("poker",), "not a variant"),
    ],
)
def test_a_search_that_cannot_succeed_says_why(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        samedeal("seeds", "find", *arguments)


def test_found_seeds_are_scheduled_one_a_day_and_stay_secret(store):
    own = ("--redis-url", store.url)
    found = rows("seeds", "find", "tripeaks", "--count", 2, "--schedule", "2127-02-28", *own)
    assert [row["date"] for row in found] == ["2127-02-28", "2127-03-01"]
    assert found == rows("daily", "list", *own)
    assert "seed" not in found[0]


def test_found_seeds_go_to_past_days_only_when_allowed(store):
    words = ("seeds", "find", "tripeaks", "--count", 1, "--schedule", "2020-01-01")
    with pytest.raises(ValueError, match="--allow-past"):
        rows(*words, "--redis-url", store.url)
    assert len(rows(*words, "--allow-past", "--redis-url", store.url)) == 1


@pytest.mark.parametrize(("variant", "face_down"), [("tripeaks", 18), ("klondike-draw3", 21)])
def test_show_draws_every_card_in_the_order_of_the_deal(variant, face_down):
    drawing, facts = samedeal("seeds", "show", variant, SEED).stdout.split("variant ")
    words = [word.strip("()") for word in drawing.split()]
    assert tuple(word for word in words if len(word) == 2) == deck_of(SEED)
    assert drawing.count("(") == face_down
    assert commitment_of(SEED) in facts and "winnable" in facts and " moves " in facts


def test_show_gives_no_line_for_a_deal_that_cannot_be_won():
    [shown] = rows("seeds", "show", "tripeaks", "ref-0033")
    assert (shown["verdict"], shown["moves"], shown["difficulty"]) == ("unwinnable", None, None)
