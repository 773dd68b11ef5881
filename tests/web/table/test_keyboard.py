"""Playing without a pointer, and without sight."""

import pytest
from playwright.async_api import expect

from samedeal_engine.cards import BIT
from tests.web.table.deals import RELAXED, TAP_SEED, deal_to_tap, position
from tests.web.table.gestures import STILL, settled
from tests.web.table.hearing import LISTEN, last_said, seek, spoken


async def press_tripeaks(page, state, move):
    await seek(page, "ArrowRight", move)
    await page.keyboard.press("Enter")


async def press_klondike(page, state, move):
    code, target = move.split(":")
    source = next((str(n) for n, pile in enumerate(state.columns, 1) if code in pile), "w")
    await page.keyboard.press(source)
    await seek(page, "ArrowUp", code)
    several = sum(other.startswith(code) for other in state.moves()) > 1
    for key in ["f"] if target == "F" else ["Enter", *([target] if several else [])]:
        await page.keyboard.press(key)


@pytest.mark.parametrize(
    ("variant", "press"), [("tripeaks", press_tripeaks), (RELAXED, press_klondike)]
)
@pytest.mark.slow
async def test_a_whole_game_is_won_by_keyboard_with_each_move_announced(
    site, visit, variant, press
):
    seed, line = deal_to_tap(variant)
    await site.pin(variant, seed)
    page = await visit(f"daily/{variant}", **STILL)
    await page.get_by_role("button", name="Start").wait_for()
    for key in ("Tab", "Tab", "Enter"):
        await page.keyboard.press(key)
    await page.get_by_role("log").evaluate(LISTEN)

    states = [position(variant, seed, line[:depth]) for depth in range(len(line) + 1)]
    for state, move in zip(states, line, strict=False):
        await settled(page)
        await (page.keyboard.press(" ") if move.islower() else press(page, state, move))
    await settled(page, "won")
    await expect(page.get_by_role("heading", name="You won!")).to_be_focused()

    heard = [text for text in await page.evaluate("heard") if not text.startswith("Holding")]
    assert heard[-1] == "You won!"
    for text, move, before, after in zip(heard, line, states, states[1:], strict=False):
        assert text.startswith(move.title() if move.islower() else spoken(move[:2])), move
        for code in (code for code, bit in BIT.items() if after.shown & ~before.shown & bit):
            assert spoken(code) in text
    assert len(heard) > len(line)


async def test_keys_read_the_table_hint_and_undo(sit):
    page = (await sit(RELAXED, TAP_SEED, ["draw"])).page
    state = position(RELAXED, TAP_SEED, ["draw"])
    last = last_said(page)
    await page.keyboard.press("r")
    await expect(last).to_contain_text(f"waste, {spoken(state.waste[-1])}. stock, 23 cards.")
    await expect(last).to_contain_text(f"column 7, 6 face down, {spoken(state.columns[6][0])}.")
    await page.keyboard.press("z")
    await expect(last).to_have_text("Undo.")
    await page.keyboard.press("h")
    await expect(last).to_contain_text("Hint: ")
    await expect(page.locator(".hinted.cursor")).to_have_count(1)
