"""A hint says why, and says when it has peeked."""

import re

import pytest
from playwright.async_api import expect

from tests.rigs.site import SEED, winning_line
from tests.web.table.deals import RELAXED, TAP_SEED, losing_line, position
from tests.web.table.gestures import button, cards_shown, settled, switch

NEVER_PEEK = "Hints never peek at hidden cards"
HIDES_THE_MOVE = """(note) => {
  const over = note.getBoundingClientRect();
  return over.left < 0 || over.right > innerWidth
    || [...document.querySelectorAll(".hinted, .hinted-target")].some((card) => {
      const {top, right, bottom, left} = card.getBoundingClientRect();
      return bottom > over.top && top < over.bottom && right > over.left && left < over.right;
    });
}"""


def advice(move, *facts, by="win"):
    return {
        "move": move,
        "win": 0.714,
        "score": 124.2,
        "facts": [{"kind": kind, "count": count, "card": card} for kind, count, card in facts],
        "other": {"move": "draw", "win": 0.52, "score": 117.6},
        "by": by,
    }


def answer_hints(wire, move, advice):
    """Whatever the coach thinks, so that its words can be checked to the letter."""
    hint = {"verdict": "winnable", "move": move, "undos": None}
    told = {"hint": hint, "advice": advice, "peeked": move != advice["move"]}
    wire.incoming = lambda message: message | told if "hint" in message else message


async def test_a_hint_points_at_its_card_and_its_target_and_gives_a_reason(sit):
    line = winning_line("tripeaks")
    page = (await sit(moves=line[:-1])).page
    await button(page, "Hint").click()
    await expect(page.locator(".hinted")).to_have_attribute("data-card", line[-1])
    top = position("tripeaks", SEED, line[:-1]).waste[-1]
    await expect(page.locator(".hinted-target")).to_have_attribute("data-card", top)
    told = re.compile(r"Hint: .+ to the waste\. ?Clears a peak.*: (wins|averages) \d+")
    await expect(page.locator(".note")).to_have_text(told)
    await expect(page.get_by_role("log")).to_have_text(told)


@pytest.mark.slow
async def test_a_hint_words_its_facts_and_figures_or_says_that_it_peeked(sit, wire):
    page = (await sit(wire=wire)).page
    facts = [("turns", 2, None), ("unheard_of", 0, None), ("run", 3, None)]
    for hinted, advised, lines in (
        (
            "draw",
            advice("draw", *facts),
            ["Turns 2 cards and has a run of 3 in sight: wins 71% against 52% for the next best."],
        ),
        (
            "draw",
            advice("draw", by="score"),
            ["Averages 124 points against 118 for the next best."],
        ),
        ("draw", advice("draw", by=None), ["Wins 71% of the time."]),
        (
            "draw",
            advice("7H", *facts),
            [
                "This hint peeked at the hidden cards: it keeps a win in reach.",
                "Best on the cards in view: 7 of hearts to the waste.",
            ],
        ),
    ):
        answer_hints(wire, hinted, advised)
        await button(page, "Hint").click()
        await expect(page.locator(".note p")).to_have_text(["Hint: Draw.", *lines])


@pytest.mark.parametrize(
    ("locale", "words"),
    [
        ("fr-FR", "Va chercher la dame de cœur, qui libère l’as de pique pour sa fondation et "),
        pytest.param(
            "pt-BR",
            "Vai buscar a dama de copas, que libera o ás de espadas para a fundação e ",
            marks=pytest.mark.slow,
        ),
    ],
)
async def test_a_long_reason_on_a_small_phone_moves_no_card_hides_no_move_and_stays(
    sit, wire, locale, words
):
    page = (await sit(RELAXED, TAP_SEED, wire=wire, size=(320, 568), locale=locale)).page
    facts = [("reaches", 0, "QH"), ("frees", 0, "AS"), ("builds", 0, None)]
    answer_hints(wire, "draw", advice("draw", *facts))
    before = await cards_shown(page)
    await page.clock.install()
    await page.keyboard.press("h")
    note = page.locator(".note")
    await expect(note).to_contain_text(words)
    await page.clock.fast_forward(4000)
    await expect(note).to_contain_text(words)
    assert await cards_shown(page) == before
    assert not await note.evaluate(HIDES_THE_MOVE)
    await page.keyboard.press(" ")
    await expect(note).not_to_contain_text(words)


@pytest.mark.slow
async def test_hints_that_never_peek_keep_quiet_about_a_lost_game_until_asked(sit, wire):
    seat = await sit(moves=losing_line()[:22], wire=wire)
    page = seat.page
    await switch(page, NEVER_PEEK)
    await button(page, "Hint").click()
    await expect(page.locator(".note")).to_contain_text("Hint: ")
    await expect(page.locator(".result")).to_be_hidden()

    await seat.player.play(await seat.stored(), losing_line()[22:])
    await page.reload()
    await button(page, "Peek, and go back to winnable").click()
    await settled(page)
    assert [sent["peek"] for sent in wire.sent if sent["type"] == "hint"] == [False, True]


@pytest.mark.slow
async def test_no_card_plays_itself_over_a_hint(sit):
    seat = await sit(RELAXED, TAP_SEED)
    page = seat.page
    await page.evaluate("localStorage['samedeal.settings'] = '{\"autoPlay\": true}'")
    await page.reload()
    await settled(page)
    await page.clock.install()
    await button(page, "Hint").click()
    await expect(page.locator(".note")).to_contain_text("Hint: ")
    await page.clock.fast_forward(1000)
    await settled(page)
    assert await seat.actions() == ["hint"]
