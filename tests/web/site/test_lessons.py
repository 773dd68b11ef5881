"""The pictures on the pages that teach FreeCell and Pyramid."""

import pytest
from playwright.async_api import expect

from samedeal_engine.cards import CARDS, RANK, SUIT
from samedeal_engine.games.freecell.rules import FreeCell
from samedeal_engine.games.pyramid.rules import Pyramid

PICTURED = """async (family) => {
  const main = document.querySelector("script[type=module]").src;
  const {rules, tips} = (await import(new URL(`games/${family}/lessons/index.js`, main))).default;
  return [...rules, ...tips].filter(({view}) => view);
}"""


def freecell(columns, cells, foundations):
    home = [card for card in CARDS if RANK[card] <= foundations[SUIT[card]]]
    placed = [card for pile in (*columns, cells, home) for card in pile if card]
    assert sorted(placed) == sorted(CARDS)
    return FreeCell(tuple(map(tuple, columns)), tuple(cells), tuple(foundations))


def pyramid(pyramid, stock, top, waste, redeals):
    shown = [card for card in (*pyramid, top, *waste) if card]
    assert len(set(shown)) == len(shown) <= len(CARDS) - stock + 1
    left = sum(1 << place for place, card in enumerate(pyramid) if card)
    return Pyramid(tuple(pyramid), left, tuple(waste), (top,), redeals, 0)


@pytest.mark.parametrize("position", [freecell, pyramid])
async def test_each_picture_is_of_a_legal_move(site, visit, position):
    page = await visit(f"learn/{position.__name__}", reduced_motion="reduce")
    lessons = await page.evaluate(PICTURED, position.__name__)
    assert len(lessons) >= 3
    await expect(page.locator("figure:has(.hinted)")).to_have_count(len(lessons))
    for lesson in lessons:
        assert lesson["move"] in position(**lesson["view"]).moves()
