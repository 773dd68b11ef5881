"""Pyramid's table. SEED's free cards are 2C 9D 8S 6H 5S KS 5D, and 4S on the stock, then KD TS."""

import pytest
from playwright.async_api import expect

from tests.rigs.pages import SIZES, axe_violations
from tests.rigs.site import SEED, winning_line
from tests.web.table.deals import position
from tests.web.table.gestures import (
    MOVING,
    STOCK,
    button,
    card,
    cards_shown,
    centre,
    click_through,
    drag,
    drag_onto,
    figure,
    lies_in,
    settled,
    switch,
)
from tests.web.table.hearing import last_said, seek
from tests.web.table.looking import (
    CRAMPED,
    LAPTOP,
    OFF_THE_SCREEN,
    SMALL,
    SMALL_SIDEWAYS,
    TALL,
    TARGET,
    look,
)

PICKED = '.picked[aria-pressed="true"]'
# The least height that shows of a covered card.
STRIP = 'Math.min(...all(".dimmed").map((box) => rect(box).height))'
UNDER_THE_NOTE = """all("[data-card]").filter((box) => all(".note p").map(rect).some((line) => {
  const {left, top, right, bottom} = rect(box);
  return left < line.right && line.left < right && top < line.bottom && line.top < bottom;
})).map((box) => box.dataset.card)"""


@pytest.mark.slow
async def test_a_daily_is_won_by_clicks(sit):
    line = winning_line("pyramid")
    seat = await sit("pyramid", daily=True, size=TALL, **MOVING)
    await click_through(seat.page, line)
    await settled(seat.page, "won")
    assert await seat.actions() == line
    assert (await seat.stored())["ranked"]["score"] == 280


async def test_a_tap_picks_a_card_until_its_partner_another_card_or_escape(sit):
    seat = await sit("pyramid")
    page = seat.page
    await page.click(card("8S"))
    await expect(page.locator(PICKED)).to_have_attribute("data-card", "8S")
    await expect(last_said(page)).to_have_text("Selected: 8 of spades. Choose its partner.")
    await page.click(card("8S"))
    await expect(last_said(page)).to_have_text("No longer selected: 8 of spades.")
    await click_through(page, ["8S", "6H"])
    await expect(page.locator(PICKED)).to_have_attribute("data-card", "6H")
    await page.keyboard.press("Escape")
    await expect(page.locator(PICKED)).to_have_count(0)

    for code in ("8S", "5S", "KS"):
        await page.dblclick(card(code))
    await expect(last_said(page)).to_have_text(
        "Remove king of spades. Now free: 9 of spades. Score 30."
    )
    await expect(page.locator(PICKED)).to_have_count(0)
    assert await seat.actions() == ["5S+8S", "KS"]


async def test_a_card_is_dragged_onto_its_partner_and_no_other(sit):
    seat = await sit("pyramid")
    page = seat.page
    dealt = await cards_shown(page)
    await drag_onto(page, "8S", card("2C"))
    await drag_onto(page, "4S", card("9D"))
    await drag_onto(page, "8S", card("5D"))
    await drag(page, await centre(page, card("KS")), (0, -200))
    await settled(page)
    assert await seat.actions() == ["4S+9D", "5D+8S", "KS"]
    for _ in range(3):
        await button(page, "Undo").click()
    await settled(page)
    assert await cards_shown(page) == dealt


async def test_draws_run_ahead_of_the_server_and_the_stock_counts_its_redeals(sit, wire):
    seat = await sit("pyramid", moves=["draw"] * 20, wire=wire)
    page = seat.page
    wire.flowing.clear()
    await click_through(page, ["draw"] * 3)
    await expect(page.locator(STOCK)).to_have_accessible_name("stock, 1 card")
    await click_through(page, ["draw"])
    await expect(page.locator(STOCK)).to_have_accessible_name("stock, empty, 2 redeals left")
    await expect(page.locator(STOCK)).to_have_attribute("data-count", "2")
    await click_through(page, ["redeal", "draw"])
    wire.flowing.set()
    await settled(page)
    assert (await seat.actions())[20:] == [*["draw"] * 4, "redeal", "draw"]
    await lies_in(page, "4S", "waste")
    await lies_in(page, "KD", "top of the stock")
    await expect(figure(page, "redeals")).to_have_text("1")


@pytest.mark.slow
async def test_with_no_redeal_left_the_stock_says_so_and_a_dead_end_is_told(sit):
    line = [*["draw"] * 24, "redeal"] * 2 + ["draw"] * 24
    while moves := position("pyramid", SEED, line).moves():
        line.append(moves[0])
    page = (await sit("pyramid", moves=line)).page
    await expect(page.get_by_role("heading", name="No more moves")).to_be_visible()
    await expect(page.locator(STOCK)).to_have_attribute("data-mark", "spent")


@pytest.mark.slow
async def test_a_game_is_won_by_keyboard(sit):
    line = winning_line("pyramid")
    seat = await sit("pyramid")
    page = seat.page
    await page.keyboard.press("s")
    for move in line:
        await settled(page)
        if move.islower():
            await page.keyboard.press(" ")
            continue
        for code in move.split("+"):
            await seek(page, "ArrowRight", code)
            await page.keyboard.press("Enter")
    await settled(page, "won")
    assert await seat.actions() == line


@pytest.mark.slow
async def test_a_screen_reader_is_told_which_cards_are_covered_and_a_hint_marks_a_pair(sit):
    page = (await sit("pyramid")).page
    await expect(page.get_by_role("img", name="4 of clubs (covered), row 1")).to_be_visible()
    await page.keyboard.press("r")
    await expect(last_said(page)).to_contain_text("row 7, 2 of clubs, 9 of diamonds,")
    await expect(last_said(page)).to_contain_text(
        "row 1, 4 of clubs (covered). waste, empty. top of the stock, 4 of spades. stock, 24 cards."
    )
    await click_through(page, ["KS"])
    await page.keyboard.press("h")
    await expect(page.locator(".note")).to_contain_text(" with ")
    await expect(page.locator(".hinted[data-card]")).to_have_count(2)
    assert await axe_violations(page) == []


@pytest.mark.slow
async def test_the_table_fits_every_screen_with_the_stock_under_either_thumb(sit):
    page = (await sit("pyramid", moves=["draw"], locale="fr-FR")).page
    for size in (*SIZES, LAPTOP, SMALL_SIDEWAYS, SMALL, TALL):
        assert await look(page, OFF_THE_SCREEN, size) == [], size
        assert await look(page, CRAMPED) == [], size
        assert await look(page, TARGET) >= 24, size
        assert await look(page, STRIP) >= 24, size
    page = (await sit("pyramid", size=TALL)).page
    assert (await centre(page, STOCK))[0] > TALL[0] * 0.6
    await switch(page, "Left-handed")
    assert (await centre(page, STOCK))[0] < TALL[0] * 0.4


async def test_on_a_phone_held_sideways_a_hint_hides_no_card(sit):
    page = (await sit("pyramid", moves=["KS"], size=SMALL_SIDEWAYS, locale="fr-FR")).page
    await page.keyboard.press("h")
    await expect(page.locator(".note p + p")).to_contain_text("%")
    assert await look(page, UNDER_THE_NOTE) == []
