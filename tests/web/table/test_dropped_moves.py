"""No move that the table showed is dropped in silence, and none is played blind."""

import pytest
from playwright.async_api import expect

from samedeal_server import limits
from samedeal_server.players.caller import COOKIE
from tests.rigs.pages import axe_violations, come_back
from tests.rigs.site import SEED, winning_line
from tests.web.table.deals import RELAXED, TAP_SEED, position
from tests.web.table.gestures import (
    STOCK,
    button,
    card,
    click_through,
    figure,
    lies_in,
    settled,
)

KEPT = "() => Object.keys(localStorage).filter((key) => key.startsWith('samedeal.kept.')).length"
BLOCK_STORAGE = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("blocked", "SecurityError"); }})"""


def dropped(page):
    return page.locator("[data-dropped]")


async def nothing_kept(page):
    await page.wait_for_function(f"() => !({KEPT})()")


def draws_then_a_card():
    """In TriPeaks, a play that only the card just drawn allows."""
    lines = (["draw"] * draws for draws in range(1, 23))
    return next(
        (line, play) for line in lines for play in position("tripeaks", SEED, line).moves()[:-1]
    )


async def sign_in(page, player):
    """As another tab does it."""
    await page.context.clear_cookies()
    await page.context.add_cookies([{"name": COOKIE, "value": player.token, "url": player.url}])
    await come_back(page)


@pytest.mark.slow
async def test_moves_made_while_cut_off_outlast_a_reload_and_going_home(site, sit, wire):
    seat = await sit(RELAXED, TAP_SEED, wire=wire)
    page = seat.page
    await wire.go_down(page)
    await click_through(page, ["AC:F", "draw"])
    await expect(figure(page, "moves")).to_have_text("1")
    await page.reload()
    await expect(page.locator(".awaiting")).to_contain_text("Saving your moves")
    await wire.come_back(page)
    await lies_in(page, "AC", "clubs foundation")
    assert await seat.actions() == ["AC:F", "draw"]

    await wire.go_down(page)
    await click_through(page, ["draw", "draw"])
    await page.get_by_role("link", name="Home").click()
    await page.wait_for_url(f"{site.url}/")
    await wire.come_back(page)
    await nothing_kept(page)
    assert await seat.actions() == ["AC:F", *["draw"] * 3]
    await expect(dropped(page)).to_have_count(0)


async def test_moves_that_another_device_overtook_are_named_until_that_is_read(sit, wire):
    seat = await sit(RELAXED, TAP_SEED, wire=wire)
    page = seat.page
    # The first is also ours. Our fourth would meet the right seq, in a position never shown.
    await seat.player.play(await seat.stored(), ["draw", "undo", "AC:F"])
    wire.flowing.clear()
    await click_through(page, ["draw"] * 4)
    wire.flowing.set()
    told = "3 moves in Klondike were dropped: Draw, Draw, Draw. The game had moved on"
    await expect(dropped(page)).to_contain_text(told)
    await lies_in(page, "AC", "clubs foundation")
    assert await seat.actions() == ["draw", "undo", "AC:F"]

    await page.reload()
    await expect(dropped(page)).to_contain_text(told)
    await button(page, "OK").click()
    await expect(dropped(page)).to_have_count(0)
    assert await page.evaluate(KEPT) == 0


@pytest.mark.slow
async def test_another_move_of_the_same_depth_and_score_is_not_taken_for_ours(sit, wire):
    ours, theirs = (position(RELAXED, TAP_SEED, ["AC:F", move]) for move in ("2H:3", "8C:4"))
    assert ours.score == theirs.score
    seat = await sit(RELAXED, TAP_SEED, ["AC:F"], wire=wire)
    await wire.go_down(seat.page)
    await seat.page.click(card("2H"))
    await seat.player.play(await seat.stored(), ["8C:4"])
    await wire.come_back(seat.page)
    await expect(dropped(seat.page)).to_contain_text("dropped: 2 of hearts to column 3.")
    await lies_in(seat.page, "8C", "column 4")


@pytest.mark.slow
async def test_a_tap_against_an_unknown_card_is_refused_while_cut_off(sit, wire):
    draws, play = draws_then_a_card()
    seat = await sit(moves=draws[:-1], wire=wire)
    page = seat.page
    await wire.go_down(page)
    await click_through(page, ["draw", play])
    await expect(page.locator(".note")).to_contain_text("Not played")
    await button(page, "Undo").click()
    await wire.come_back(page)
    await settled(page)
    assert await seat.actions() == [*draws, "undo"]


@pytest.mark.slow
async def test_a_tap_does_not_wait_for_a_silent_server_or_outlast_an_undo(sit, wire):
    draws, play = draws_then_a_card()
    seat = await sit(moves=draws[:-1], wire=wire)
    page = seat.page
    await page.clock.install()
    wire.flowing.clear()
    await click_through(page, ["draw", play])
    await button(page, "Undo").click()
    await click_through(page, ["draw", play])
    await page.clock.run_for(3000)
    await expect(page.locator(".note")).to_contain_text("Not played")
    wire.flowing.set()
    await settled(page)
    assert await seat.actions() == [*draws, "undo", "draw"]


@pytest.mark.slow
async def test_an_open_page_sends_a_closed_tabs_moves_and_a_lost_reply_is_no_loss(site, sit, wire):
    seat = await sit(wire=wire)
    page = seat.page
    home = await page.context.new_page()
    await home.goto(site.url)
    wire.flowing.clear()
    await click_through(page, ["draw"] * 3)
    await wire.go_down(page)
    assert await seat.actions() == ["draw"]
    await seat.player.play(await seat.stored(), ["hint"])
    await page.close()
    await nothing_kept(home)
    assert await seat.actions() == ["draw", "hint", "draw", "draw"]
    await expect(dropped(home)).to_have_count(0)


@pytest.mark.slow
async def test_two_tabs_keep_their_moves_apart(site, sit, wire):
    seat = await sit(RELAXED, TAP_SEED, wire=wire)
    page = seat.page
    wire.outgoing = lambda sent: None if sent["type"] == "move" else sent
    other = await page.context.new_page()
    await other.route_web_socket("**/ws", wire.connect)
    await other.goto(page.url)
    await click_through(page, ["draw", "AC:F"])
    await click_through(other, ["draw", "draw"])
    home = await page.context.new_page()
    await home.goto(site.url)
    for tab in (page, other):
        await tab.close()
    await expect(dropped(home)).to_contain_text("1 move in Klondike was dropped: Draw.")
    assert await seat.actions() == ["draw", "AC:F"]
    assert await axe_violations(home) == []


@pytest.mark.slow
async def test_moves_wait_for_their_player_and_whoever_is_there_is_told(site, sit, wire):
    seat = await sit(wire=wire, refusals=[401, 403])  # a page may ask before it learns who is there
    page = seat.page
    await wire.go_down(page)
    await click_through(page, ["draw", "draw"])
    await sign_in(page, await site.player("Bob"))
    await expect(dropped(page)).to_contain_text("2 moves in TriPeaks may not have been saved")
    await wire.come_back(page)
    await button(page, "OK").click()
    assert await seat.actions() == []
    await page.goto(site.url)
    await expect(page.locator("main")).not_to_have_attribute("aria-busy", "true")
    await sign_in(page, seat.player)
    await come_back(page)
    await nothing_kept(page)
    assert await seat.actions() == ["draw", "draw"]


@pytest.mark.slow
async def test_in_a_race_a_lost_reply_is_no_loss_but_a_move_after_the_end_is(site, visit, wire):
    await site.stock("tripeaks")
    host = await site.player("Ada")
    race = (await host.ok("race.create", variant="tripeaks", seconds=60))["race"]
    page = await visit("", player=host)
    await page.route_web_socket("**/ws", wire.connect)
    await host.ok("race.start", race=race)
    await site.advance(limits.COUNTDOWN_MS)
    await page.goto(f"{site.url}/race/{race}")
    await settled(page)
    wire.flowing.clear()
    await click_through(page, winning_line("tripeaks")[:1])
    await wire.go_down(page)
    await wire.come_back(page)
    await settled(page)
    await wire.go_down(page)
    await page.click(STOCK)
    await host.ok("race.end", race=race)
    await wire.come_back(page)
    await expect(dropped(page)).to_have_text(
        "1 move in TriPeaks was dropped: Draw. The race had ended.OK"
    )


@pytest.mark.slow
async def test_without_storage_the_page_warns_before_it_is_left(sit, wire):
    seat = await sit(RELAXED, TAP_SEED, wire=wire)
    page = seat.page
    await page.add_init_script(BLOCK_STORAGE)
    await page.reload()
    await settled(page)
    await wire.go_down(page)
    await page.click(card("AC"))
    await page.locator('[data-waiting*="Keep this page open"]').wait_for()
    async with page.expect_event("dialog") as warning:
        await page.close(run_before_unload=True)
    await (await warning.value).dismiss()
    await wire.come_back(page)
    await settled(page)
    assert await seat.actions() == ["AC:F"]
