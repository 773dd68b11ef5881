"""The second tap of two does nothing that the first did not."""

import pytest
from playwright.async_api import expect

from tests.web.table.deals import losing_line
from tests.web.table.gestures import button, settled

TAP_TWICE = """(button) => {
  const {x, y, width, height} = button.getBoundingClientRect();
  const at = {bubbles: true, detail: 1, clientX: x + width / 2, clientY: y + height / 2};
  const tap = (target) => {
    for (const type of ["pointerdown", "pointerup", "click"])
      target.dispatchEvent(new PointerEvent(type, {...at, isPrimary: true, pointerId: 1}));
  };
  tap(button);
  const below = document.elementFromPoint(at.clientX, at.clientY);
  tap(below);
  return below.closest("[data-pile]")?.dataset.pile;
}"""
LAY_AT = """(button, {x, y, width, height}) => Object.assign(button.style, {position: "fixed",
  left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px`})"""


async def test_closing_a_dialog_plays_nothing_below_it_and_needs_no_network(sit):
    seat = await sit("klondike-draw1", daily=True, size=(390, 844))
    page = seat.page
    await page.route("**/*.css", lambda route: route.abort())
    await button(page, "Settings").click()
    await button(page, "Close").scroll_into_view_if_needed()
    assert await button(page, "Close").evaluate(TAP_TWICE) == "stock"
    await page.keyboard.press("Space")
    await settled(page)
    assert await seat.actions() == ["draw"]


@pytest.mark.slow
async def test_restart_makes_one_game(sit, wire):
    seat = await sit(moves=losing_line(), wire=wire)
    page = seat.page
    await button(page, "More").click()
    wire.flowing.clear()
    await button(page, "Restart").dblclick()
    wire.flowing.set()
    await expect(page.locator(".game")).not_to_have_attribute("data-game", seat.game)
    assert [message["type"] for message in wire.sent].count("retry") == 1


async def test_opening_a_question_does_not_answer_it(site, visit):
    player = await site.player()
    page = await visit("profile", player=player, size=(320, 568))
    delete = page.locator("main").get_by_role("button", name="Delete my account")
    await delete.click()
    answer = await page.locator("dialog .danger").bounding_box()
    await page.keyboard.press("Escape")
    await delete.evaluate(LAY_AT, answer)
    await delete.evaluate(TAP_TWICE)
    await expect(page.locator("dialog .danger")).to_be_visible()
