"""FreeCell's table."""

import pytest
from playwright.async_api import expect

from tests.rigs.pages import SIZES, axe_violations
from tests.web.table.deals import position
from tests.web.table.gestures import (
    STOCK,
    button,
    card,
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
    HIDDEN_INDEXES,
    LAPTOP,
    LONGEST_RUN,
    OFF_THE_SCREEN,
    OUT_OF_REACH,
    SMALL,
    SMALL_SIDEWAYS,
    TALL,
    look,
    with_table,
)

SEED = "tap-768"
# Each is the move that a tap makes, or in brackets one that plays itself. After the last, every
# card can go straight home.
TAPS = """
9S:C 5D:1 (AS:F) (2S:F) 4C:1 (AD:F) (AC:F) (2D:F) TS:C 4H:2 (2C:F) 8H:C KS:C (AH:F) (2H:F) (3S:F)
4S:F 9D:5 (3H:F) 7D:8 6H:4 4H:F 4D:2 TS:3 9D:3 TC:C 8S:3 9S:5 6D:C (3C:F) 7H:3 8H:5 JH:C (3D:F)
(4C:F) (4D:F) (5D:F) (5C:F) (5H:F) (6C:F) QH:6 (5S:F) (6H:F) (6D:F) (7C:F) JC:2 QD:4 (6S:F) (7H:F)
(7D:F) (8C:F) JD:8
"""
LINE = [move.strip("()") for move in TAPS.split()]
SEND_HOME = "Send safe cards home"


async def has_made(page, count):
    await expect(figure(page, "moves")).to_have_text(str(count))
    await settled(page)


@pytest.mark.slow
async def test_a_daily_is_won_by_clicks_and_sends_its_safe_cards_home_and_finishes_itself(sit):
    seat = await sit("freecell", SEED, daily=True, size=TALL)
    for depth, move in enumerate(TAPS.split()):
        if not move.startswith("("):
            await has_made(seat.page, depth)
            await click_through(seat.page, [move])
    await settled(seat.page, "won")
    assert (await seat.actions())[: len(LINE)] == LINE
    ranked = (await seat.stored())["ranked"]
    steps = 52 + sum(not move.endswith("F") for move in LINE)
    assert (ranked["score"], ranked["steps"], ranked["frozen"]) == (520, steps, False)


async def test_one_undo_takes_back_a_move_with_the_cards_that_followed_it_home(sit):
    seat = await sit("freecell", SEED, LINE[:1])
    page = seat.page
    await click_through(page, ["5D:1"])
    await has_made(page, 4)
    await page.clock.install()
    await button(page, "Undo").click()
    await settled(page)
    await page.clock.run_for(1000)
    await lies_in(page, "5D", "column 4")
    await button(page, "Redo").click()
    await has_made(page, 10)
    assert await seat.actions() == [*LINE[:4], *["undo"] * 3, *LINE[1:4]]


@pytest.mark.slow
async def test_with_the_setting_off_safe_cards_stay_but_the_game_still_finishes(sit):
    seat = await sit("freecell", SEED, LINE[:-6])
    page = seat.page
    await button(page, "Settings").click()
    await expect(page.get_by_label(SEND_HOME)).to_be_checked()
    assert not {"hidden", "draw"} & set((await page.text_content("dialog")).split())
    await button(page, "Close").click()
    await switch(page, SEND_HOME)
    await page.clock.install()
    await click_through(page, LINE[-6:-5])
    await settled(page)
    await page.clock.run_for(1000)
    await has_made(page, len(LINE) - 5)
    await click_through(page, LINE[-5:])
    await settled(page, "won")


async def test_a_run_is_dragged_as_one_or_told_how_much_room_there_is(sit):
    line = LINE[: LINE.index("TC:C")]
    seat = await sit("freecell", SEED, line)
    page = seat.page
    await expect(page.locator(STOCK)).to_have_count(0)
    await drag_onto(page, "6C", card("7D"))
    note = page.locator(".note")
    await expect(note).to_contain_text("That run has 3 cards, and there is room to move only 2.")
    await drag_onto(page, "5C", card("6D"))
    await lies_in(page, "4D", "column 6")
    # Any of the cells will do for the empty one.
    await drag_onto(page, "QH", card("KS"))
    await lies_in(page, "QH", "cell 2")
    await page.click(card("5C"))
    await expect(note).to_contain_text("That run has 2 cards, and there is room to move only 1.")
    await settled(page)
    assert await seat.actions() == [*line, "5C:6", "QH:C"]


@pytest.mark.slow
async def test_a_game_is_won_by_keyboard_with_its_moves_announced(sit):
    seat = await sit("freecell", SEED)
    page = seat.page
    await switch(page, SEND_HOME)
    await page.focus(".table")
    state = position("freecell", SEED)
    for move in LINE:
        code, target = move.split(":")
        source = next((str(n) for n, pile in enumerate(state.columns, 1) if code in pile), "w")
        await page.keyboard.press(source)
        await seek(page, "w" if source == "w" else "ArrowUp", code)
        several = sum(other.startswith(code) for other in state.moves()) > 1
        keys = [target.lower()] if target in "FC" else ["Enter", target][: 1 + several]
        for key in keys:
            await page.keyboard.press(key)
        if move == LINE[0]:
            said = "9 of spades to a free cell. Now free: 6 of clubs."
            await expect(last_said(page)).to_have_text(said)
        state = state.play(move)
    await settled(page, "won")
    assert (await seat.actions())[: len(LINE)] == LINE


@pytest.mark.slow
async def test_a_screen_reader_is_told_every_pile_and_a_hint_quotes_no_chance(sit):
    page = (await sit("freecell", SEED, LINE[:1])).page
    await page.keyboard.press("r")
    await expect(last_said(page)).to_contain_text(
        "spades foundation, empty. cell 1, 9 of spades. free cell, empty. cell 3, empty. "
        "cell 4, empty. column 1, 9 of hearts, queen of clubs,"
    )
    await page.keyboard.press("h")
    await expect(page.locator(".note")).to_contain_text("Hint: ")
    await expect(page.locator(".note")).not_to_contain_text("%")
    await expect(page.locator(".hinted.cursor, .hinted-target")).to_have_count(2)
    assert await axe_violations(page) == []


@pytest.mark.slow
async def test_the_deal_and_a_column_of_nineteen_fit_every_screen_for_either_hand(sit, wire):
    page = (await sit("freecell", SEED, wire=wire)).page
    sizes = (*SIZES, LAPTOP, SMALL_SIDEWAYS, SMALL, TALL)
    for size in sizes:
        assert await look(page, f"({OUT_OF_REACH})()", size) == [], size
    longest = ["2D", "9C", "4D", "JC", "6D", "3C", *LONGEST_RUN]
    wire.incoming = with_table(columns=[longest, *[[]] * 7])
    await page.reload()
    await expect(page.locator("[data-card]")).to_have_count(19)
    for size in sizes:
        assert await look(page, OFF_THE_SCREEN, size) == [], size
        assert await look(page, HIDDEN_INDEXES) == [], size
        least = 24 if size in (TALL, SIZES[2]) else 13
        assert await look(page, "Math.min(...free.map((box) => rect(box).height))") >= least, size
    cell = '[data-pile="C"]'
    assert (await centre(page, cell))[0] > TALL[0] / 2
    await switch(page, "Left-handed")
    assert (await centre(page, cell))[0] < TALL[0] / 2


async def test_an_undo_cannot_follow_a_finish_that_is_still_being_sent(sit, wire):
    page = (await sit("freecell", SEED, LINE[:-1], wire=wire)).page
    await settled(page)
    # Only the player's own last move gets through.
    wire.outgoing = lambda message: None if message.get("move", "").endswith(":F") else message
    await click_through(page, LINE[-1:])
    await expect(figure(page, "score")).to_have_text("520")
    await expect(button(page, "Undo")).to_be_disabled()
    await page.keyboard.press("z")
    await expect(figure(page, "score")).to_have_text("520")


async def test_a_cell_has_its_rim_in_a_replay_and_a_review_too(sit, site):
    seat = await sit("freecell", SEED)
    cell = seat.page.locator('[data-pile="C"]')
    rim = await cell.evaluate("cell => getComputedStyle(cell).boxShadow")
    for query in ("", "?review=1"):
        await seat.page.goto(f"{site.url}/replay/{seat.game}{query}")
        await expect(cell).to_have_css("box-shadow", rim)


async def test_a_tap_on_the_hinted_card_makes_the_hinted_move(sit, wire):
    seat = await sit("freecell", SEED, wire=wire)
    hint = {"verdict": "winnable", "move": "5C:C", "undos": None}
    wire.incoming = lambda message: message | {"hint": hint} if message.get("hint") else message
    await button(seat.page, "Hint").click()
    await seat.page.click(".hinted")
    await lies_in(seat.page, "5C", "cell 1")
    await button(seat.page, "Undo").click()
    await seat.page.click(card("5C"))
    await lies_in(seat.page, "5C", "column 6")


async def test_a_card_that_is_put_back_does_not_go_to_the_column_that_it_grazes(sit):
    seat = await sit("freecell", SEED, LINE[:1], size=TALL)
    page = seat.page
    x, y = await centre(page, card("4C"))
    await drag(page, (x, y), (0, 200), release=False)
    await page.mouse.move(x - 8, y + 5)
    await page.mouse.up()
    await settled(page)
    assert await seat.actions() == LINE[:1]


async def test_redo_retraces_a_line_in_which_the_player_outran_the_safe_cards(sit):
    seat = await sit("freecell", SEED, ["9S:C", "5D:1", "4C:1", "undo", "undo"])
    page = seat.page
    await page.clock.install()
    await button(page, "Redo").click()
    await has_made(page, 6)
    await page.clock.run_for(1000)
    await button(page, "Redo").click()
    await lies_in(page, "4C", "column 1")
    await lies_in(page, "2D", "diamonds foundation")
