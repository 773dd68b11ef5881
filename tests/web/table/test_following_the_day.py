"""An open page follows the day."""

import pytest
from playwright.async_api import expect

from samedeal_server.limits import HOUR_MS, MINUTE_MS
from tests.rigs.admins import done, new_admin
from tests.rigs.pages import come_back
from tests.web.table.days import START
from tests.web.table.deals import PUBLIC_SEED
from tests.web.table.gestures import STILL, STOCK, button, figure, settled

TUESDAY = "2027-03-02"


@pytest.mark.slow
async def test_a_table_open_over_midnight_tells_of_the_new_day_and_keeps_its_game(site, sit):
    seat = await sit(daily=True, moves=["draw"])
    page = seat.page
    await site.advance(12 * HOUR_MS + 15 * MINUTE_MS)
    await site.pin("tripeaks", PUBLIC_SEED)
    for wake in (lambda: come_back(page), page.reload):
        await wake()
        await expect(page.get_by_text("stays ranked for 45 more minutes")).to_be_visible()
        await expect(page.locator(STOCK)).to_have_attribute("data-count", "22")
        await expect(figure(page, "time")).to_have_text("12h15")

    await site.advance(HOUR_MS)
    await come_back(page)
    await expect(page.get_by_text("This day has closed")).to_be_visible()
    await expect(page.get_by_role("link", name="Today’s deal")).to_be_visible()
    await expect(figure(page, "time")).to_be_hidden()
    await button(page, "Undo").click()  # no dialog: there is no streak left to promise
    await expect(page.locator(STOCK)).to_have_attribute("data-count", "23")
    await settled(page)

    await page.reload()
    await expect(page.locator(".game-title")).to_contain_text("2 Mar")
    await expect(page.locator(START)).to_be_visible()
    await page.get_by_role("link", name="Go on with your game of 1 March").click()
    await expect(page.get_by_text("This day has closed")).to_be_visible()


@pytest.mark.slow
async def test_a_start_screen_follows_the_day_and_a_void_one_promises_no_rank(site, visit):
    admin, player = await new_admin(site), await site.player()
    page = await visit("daily/tripeaks", player=player, **STILL)
    await expect(page.get_by_text("one ranked game")).to_be_visible()
    await site.advance(24 * HOUR_MS)
    await site.pin("tripeaks", PUBLIC_SEED)
    await come_back(page)
    await expect(page.locator(".game-title")).to_contain_text("2 Mar")

    await done(admin, "PUT", f"days/{TUESDAY}/void")
    await come_back(page)
    await expect(page.locator(".start")).to_contain_text("counts for no board")
    await expect(page.locator(".start")).not_to_contain_text("ranked")

    game = await player.daily("tripeaks")
    await player.play(game, ["draw", "resign"])
    await page.reload()
    result = page.get_by_role("region", name="Result")
    await expect(result).to_contain_text("This deal is void")
    for promise in ("Rank", "streak"):
        await expect(result).not_to_contain_text(promise)


@pytest.mark.slow
async def test_yesterdays_table_leads_to_todays_deal(site, sit):
    page = (await sit(daily=True)).page
    await site.advance(12 * HOUR_MS + MINUTE_MS)
    await site.pin("tripeaks", PUBLIC_SEED)
    await come_back(page)
    await page.get_by_role("link", name="Today’s deal").click()
    await expect(page.locator(START)).to_be_visible()
