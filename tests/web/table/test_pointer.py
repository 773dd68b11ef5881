"""Taps and drags."""

import json
import time
from itertools import cycle

import pytest
from playwright.async_api import expect

from tests.rigs.pages import PHONE
from tests.rigs.site import SEED
from tests.web.table.deals import RELAXED, TAP_LINE, TAP_SEED, deal_to_tap, position, tap_line_until
from tests.web.table.gestures import (
    STOCK,
    button,
    card,
    cards_shown,
    centre,
    drag,
    lies_in,
    settled,
    target_of,
)


def playable(state, code):
    return any(move.startswith(f"{code}:") for move in state.moves())


async def twice(screen, touch, x, y):
    """The events carry their own times, so a busy machine cannot pull them apart."""
    start = time.time()
    for step in range(4):
        down, at = step % 2 == 0, {"timestamp": start + step * 0.06}
        if touch:
            kind, points = ("touchStart", [{"x": x, "y": y}]) if down else ("touchEnd", [])
            await screen.send(
                "Input.dispatchTouchEvent", at | {"type": kind, "touchPoints": points}
            )
        else:
            kind = "mousePressed" if down else "mouseReleased"
            press = {"type": kind, "x": x, "y": y, "button": "left", "clickCount": step // 2 + 1}
            await screen.send("Input.dispatchMouseEvent", at | press)


@pytest.mark.parametrize("variant", ["tripeaks", RELAXED])
@pytest.mark.slow
async def test_a_tap_that_slides_a_little_is_a_tap_on_a_card_or_the_stock(sit, variant):
    seed, line = deal_to_tap(variant)
    seat = await sit(variant, seed, size=PHONE)
    slides = cycle([(17, 0), (-17, 0), (7, 0), (0, -17), (-14, 18), (0, 30)])
    line = line[:12]
    assert "draw" in line
    for move, slide in zip(line, slides, strict=False):
        await drag(seat.page, await centre(seat.page, target_of(move)), slide)
        await settled(seat.page)
    stored = await seat.stored()
    assert stored["seq"] == len(line)
    assert stored["table"] == json.loads(json.dumps(position(variant, seed, line).view()))


async def test_a_card_that_is_carried_off_and_put_back_is_not_played(sit):
    seat = await sit(RELAXED, TAP_SEED, size=PHONE)
    start = await centre(seat.page, card("AC"))
    await drag(seat.page, start, (0, 120), release=False)
    await seat.page.mouse.move(*start)
    await seat.page.mouse.up()
    await settled(seat.page)
    assert (await seat.stored())["seq"] == 0


@pytest.mark.slow
async def test_a_drop_goes_to_the_legal_pile_that_it_overlaps_most(sit):
    def twins(state):
        columns = [move for move in state.moves() if move[-1].isdigit()]
        return [(a, b) for a in columns for b in columns if a < b and a[:2] == b[:2]]

    line = tap_line_until(twins)
    seat = await sit(RELAXED, TAP_SEED, line)
    page = seat.page
    moves = twins(position(RELAXED, TAP_SEED, line))[0]
    code = moves[0][:2]
    before = await cards_shown(page)
    for move, outward in zip(moves, (-0.15, 1.15), strict=True):
        x, y = await centre(page, card(code))
        pile = await page.locator(f'[data-pile="{move[-1]}"]').bounding_box()
        # So far off that the pointer is not over the pile at all.
        await drag(page, (x, y), (pile["x"] + pile["width"] * outward - x, 40))
        await lies_in(page, code, f"column {move[-1]}")
        await button(page, "Undo").click()
        await settled(page)

    x, y = await centre(page, card(code))
    await drag(page, (x, y), (20 - x, 0))
    assert await cards_shown(page) == before
    assert (await seat.stored())["seq"] == len(line) + 4


async def test_a_finger_drags_a_card(sit):
    page = (await sit(RELAXED, TAP_SEED, size=PHONE, touch=True)).page
    points = [await centre(page, selector) for selector in (card("AC"), '[data-pile="FH"]')]
    screen = await page.context.new_cdp_session(page)
    for kind, touches in (("Start", points[:1]), ("Move", points[1:]), ("End", [])):
        touch = {"type": f"touch{kind}", "touchPoints": [{"x": x, "y": y} for x, y in touches]}
        await screen.send("Input.dispatchTouchEvent", touch)
    await lies_in(page, "AC", "clubs foundation")


async def test_the_card_below_shows_while_the_top_of_the_waste_is_dragged(sit):
    line = tap_line_until(lambda state: len(state.waste) == 2)
    page = (await sit(RELAXED, TAP_SEED, line)).page
    below, top = position(RELAXED, TAP_SEED, line).waste
    waste = await page.locator(card(top)).bounding_box()
    await drag(page, await centre(page, card(top)), (-300, 300), release=False)
    face = page.locator(f"{card(below)} svg")
    await expect(face).to_be_visible()
    assert await face.bounding_box() == pytest.approx(waste, abs=1)
    assert (await page.locator(f"{card(top)} svg").bounding_box())["y"] > waste["y"] + 250


@pytest.mark.parametrize("touch", [False, True])
@pytest.mark.slow
async def test_a_double_click_plays_one_card_and_two_on_the_stock_draw_twice(sit, touch):
    def two_in_a_row(state):
        tops = [move for move in state.moves() if state.waste[1:] and move[:2] == state.waste[-1]]
        return tops and state.stock[1:] and playable(state.play(tops[0]), state.waste[-2])

    lines = (TAP_LINE[:n] + ["draw"] * more for n in range(30) for more in range(8))
    line = next(line for line in lines if two_in_a_row(position(RELAXED, TAP_SEED, line)))
    seat = await sit(RELAXED, TAP_SEED, line, touch=touch)
    page = seat.page
    top = position(RELAXED, TAP_SEED, line).waste[-1]
    screen = await page.context.new_cdp_session(page)
    for selector, actions in ((card(top), 1), (STOCK, 3)):
        await twice(screen, touch, *await centre(page, selector))
        await settled(page)
        assert (await seat.stored())["seq"] == len(line) + actions


async def test_a_move_and_its_undo_leave_the_fan_of_three_as_it_was(sit):
    def fan_plays(line):
        state = position("klondike-draw3", SEED, line)
        return playable(state, state.waste[-1])

    line = next(line for n in range(2, 9) if fan_plays(line := ["draw"] * n))
    page = (await sit("klondike-draw3", moves=line)).page
    before = await cards_shown(page)
    for selector in (STOCK, card(position("klondike-draw3", SEED, line).waste[-1])):
        await page.click(selector)
        await settled(page)
        assert await cards_shown(page) != before
        await button(page, "Undo").click()
        await settled(page)
        assert await cards_shown(page) == before


@pytest.mark.slow
async def test_an_empty_stock_shows_whether_it_can_be_redealt(sit):
    for variant, mark, words, count in (
        (RELAXED, "redeal", "stock, empty, can be redealt", "24"),
        ("klondike-draw1", "spent", "stock, empty", ""),
    ):
        page = (await sit(variant, TAP_SEED, ["draw"] * 24)).page
        await expect(page.locator(STOCK)).to_have_attribute("data-mark", mark)
        await expect(page.locator(STOCK)).to_have_accessible_name(words)
        await page.click(STOCK)
        await expect(page.locator(STOCK)).to_have_attribute("data-count", count)
