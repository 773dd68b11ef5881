import pytest

from samedeal_engine.cards import CARDS, commitment_of, deck_of
from tests.engine.layouts import parse_deck

REF_0001 = """3S 9S 5D 2H 6H 3C 9D 3H QC AH JC 4H 6S 2C 7S 7D KD 9H AD 6D QS 2S TH 4D TD 8D
7H 8C 8H 6C AC 4S TC 3D JD QH 9C 5H KS 5S KC JH 5C 4C 7C TS AS 2D KH QD JS 8S"""


def test_a_seed_has_its_published_deck_and_commitment():
    assert deck_of("ref-0001") == tuple(REF_0001.split())
    assert commitment_of("ref-0001") == (
        "fcc58f8a74485ec50921f5cb0651b9dbfa3273de9b74e3808c8e00fb3fd1a1f2"
    )


@pytest.mark.parametrize("seed", ["x", "é" * 128, "牌 :\n"])
def test_any_text_of_1_to_128_characters_is_a_seed(seed):
    assert sorted(deck_of(seed)) == sorted(CARDS)


@pytest.mark.parametrize("use", [deck_of, commitment_of])
@pytest.mark.parametrize(("seed", "cause"), [("", "not 0"), ("x" * 129, "129"), ("\ud800", "Unic")])
def test_a_bad_seed_is_refused_with_its_cause(use, seed, cause):
    with pytest.raises(ValueError, match=cause):
        use(seed)


@pytest.mark.parametrize(
    "text",
    [
        REF_0001.lower().replace(" ", ", "),
        REF_0001.replace("T", "10"),
        REF_0001.replace("T", "10").replace(" ", ""),
        REF_0001.translate(str.maketrans("CDHS", "♣♦♥♠")),
        REF_0001.replace("H", "♥\ufe0f").replace("S", "♤").replace("T", "10"),
        str(REF_0001.split()),
    ],
)
def test_a_deck_is_read_as_people_type_it(text):
    assert parse_deck(text) == deck_of("ref-0001")


@pytest.mark.parametrize(
    ("last", "cause"), [("1S", "'1S' is not a card"), ("3S", "3S .* twice"), ("", "not 51")]
)
def test_a_bad_deck_is_refused_with_its_cause(last, cause):
    with pytest.raises(ValueError, match=cause):
        parse_deck(REF_0001.replace("8S", last))
