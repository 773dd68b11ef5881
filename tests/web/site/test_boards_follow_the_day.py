import datetime as dt

import pytest
from playwright.async_api import expect

from samedeal_server import limits
from tests.rigs.admins import done, new_admin
from tests.rigs.pages import come_back
from tests.rigs.site import ManualClock
from tests.web.site.scenes import follow, names, played

FRIDAY_2_APRIL = dt.datetime(2027, 4, 2, 12, tzinfo=dt.UTC)
SHOW_MANY_BOARDS = """async (count) => {
  const main = document.querySelector("script[type=module]").src;
  const { liveBoard } = await import(new URL("lib/board.js", main));
  const site = await (await fetch("api/v1/site")).json();
  for (let back = count - 1; back >= 0; back--) {
    const date = new Date(Date.UTC(2027, 2, 1 - back)).toISOString().slice(0, 10);
    const life = new AbortController();
    await new Promise((onDrawn) => document.querySelector("main").replaceChildren(
      liveBoard({ site, signal: life.signal, variant: "tripeaks", date, onDrawn })));
    if (back) life.abort();
  }
}"""


async def test_a_board_closes_and_a_groups_today_turns_without_a_reload(site, visit):
    ada = await played(site, "Ada", 5)
    made = (await ada.api("POST", "groups", {"name": "Office"})).body
    board = await visit("boards", player=ada)
    group = await visit(f"groups/{made['id']}", player=ada)
    today, week = group.locator(".board").first, group.locator(".board").last
    await expect(board.get_by_text("Live", exact=True)).to_be_visible()
    await expect(names(today)).to_have_text(["Ada"])
    loads = []
    for page in (board, group):
        page.on("load", lambda page: loads.append(page.url))

    await site.advance(12 * limits.HOUR_MS)
    await site.pin("tripeaks", "ref-0001")
    await come_back(board, group)
    await expect(board.get_by_text("Last hour")).to_be_visible()
    await expect(names(board)).to_have_text(["Ada"])
    await expect(board.locator(".replay-link")).to_have_count(0)
    await expect(group.get_by_text("Tuesday 2 March")).to_be_visible()
    await expect(today).to_contain_text("No scores yet")
    await expect(names(week)).to_have_text(["Ada"])

    await site.advance(limits.HOUR_MS)
    await come_back(board)
    await expect(board.get_by_text("Final")).to_be_visible()
    await expect(board.locator(".replay-link")).to_have_count(1)
    assert loads == []

    await follow(board, "Go to today\u2019s board")
    await expect(board.get_by_text("No scores yet")).to_be_visible()
    await done(await new_admin(site), "PUT", "days/today/void")
    await come_back(board)
    await expect(board.get_by_text("Void", exact=True)).to_be_visible()
    await expect(board.locator(".board")).to_contain_text("This day was voided")
    await expect(board.get_by_text("No scores yet")).to_have_count(0)


@pytest.mark.parametrize("clock", [ManualClock(FRIDAY_2_APRIL)])
async def test_a_week_is_found_though_its_first_days_and_month_had_no_deal(site, visit):
    await played(site, "Ada", 5)
    await site.advance(3 * limits.DAY_MS)
    page = await visit("boards?period=week&date=2027-03-29")
    await expect(names(page)).to_have_text(["Ada"])
    await follow(page, "Earlier")
    await expect(page.get_by_text("No scores to show")).to_be_visible()
    await follow(page, "Later")
    await expect(names(page)).to_have_text(["Ada"])


@pytest.mark.slow
async def test_a_board_that_is_shown_again_and_again_never_meets_the_limit_of_watches(site, visit):
    page = await visit("signin", player=await played(site, "Ada", 5))
    await page.evaluate(SHOW_MANY_BOARDS, limits.BOARDS_PER_SOCKET + 1)
    await expect(names(page)).to_have_text(["Ada"])
