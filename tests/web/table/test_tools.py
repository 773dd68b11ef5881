"""Redo, going back, the pause, and the question before help."""

import re

import pytest
from playwright.async_api import expect

from samedeal_server import limits
from tests.rigs.site import SEED
from tests.web.table.deals import RELAXED, TAP_SEED
from tests.web.table.gestures import (
    STOCK,
    button,
    card,
    cards_shown,
    figure,
    lies_in,
    settled,
)

HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
  document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.mark.slow
async def test_a_double_tap_goes_back_once_and_redo_returns_even_after_a_reload(sit):
    seat = await sit(moves=["draw"] * 20)
    page = seat.page
    before = await cards_shown(page)
    await button(page, "Hint").click()
    back = page.get_by_role("button", name=re.compile(r"Go back \d+ moves"))
    undos = int(re.search(r"\d+", await back.inner_text())[0])
    await expect(page.get_by_role("link", name="Review")).to_be_visible()
    await expect(button(page, "End the game")).to_be_visible()
    await back.dblclick()
    await settled(page)
    assert (await seat.actions())[20:] == ["hint", *["undo"] * undos]

    await page.reload()
    await button(page, "Redo").click()
    for key in ["Shift+Z", *["y"] * (undos - 2)]:
        await page.keyboard.press(key)
    await settled(page)
    assert await cards_shown(page) == before
    await expect(button(page, "Redo")).to_be_disabled()


@pytest.mark.slow
async def test_another_move_ends_the_chance_to_redo(sit):
    page = (await sit(RELAXED, TAP_SEED, ["AC:F", "draw", "undo", "undo"])).page
    await button(page, "Redo").click()
    await lies_in(page, "AC", "clubs foundation")
    await page.click(card("2H"))
    await expect(button(page, "Redo")).to_be_disabled()


@pytest.mark.slow
async def test_an_unranked_clock_stands_while_paused_hidden_or_away(site, sit):
    seat = await sit(RELAXED, TAP_SEED)
    page, clock = seat.page, figure(seat.page, "time")
    await site.advance(limits.HOUR_MS)
    await page.clock.install()
    await page.reload()
    await settled(page)
    await page.clock.fast_forward("02:00")

    await button(page, "Pause").click()
    await page.reload()
    await settled(page)
    await expect(page.locator(card("AC"))).to_be_hidden()
    await page.keyboard.press("a")
    await page.clock.fast_forward("10:00")
    await page.keyboard.press("p")
    await expect(page.locator(card("AC"))).to_be_visible()

    await page.evaluate(HIDE, True)
    await page.clock.fast_forward("10:00")
    await page.evaluate(HIDE, False)
    await page.reload()
    await expect(clock).to_have_text(re.compile(r"^2:\d\d$"))
    await page.click(STOCK)
    await settled(page)
    assert (await seat.stored())["last_ms"] // limits.MINUTE_MS == 2


@pytest.mark.slow
async def test_a_ranked_game_has_no_pause_and_asks_before_help_until_its_day_closes(site, sit):
    seat = await sit("tripeaks", SEED, ["draw"], daily=True, locale="fr-FR")
    page = seat.page
    await page.keyboard.press("p")
    await expect(button(page, "Pause")).to_be_hidden()
    await button(page, "Défaire").dblclick()
    await expect(page.get_by_role("dialog")).to_contain_text("votre série")
    await expect(page.get_by_text("Annuler")).to_have_count(0)
    await button(page, "Jouer sans aide").click()

    await site.advance(limits.DAY_MS)
    await button(page, "Défaire").click()
    await expect(button(page, "Refaire")).to_be_enabled()
    await settled(page)
    assert await seat.actions() == ["draw", "undo"]
