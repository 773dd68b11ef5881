"""A daily, from Start to the board."""

import re

import pytest
from playwright.async_api import expect

from samedeal_server.limits import DAY_MS, HOUR_MS, MINUTE_MS
from tests.rigs.pages import PHONE, come_back
from tests.rigs.site import SEED, winning_line
from tests.web.table.days import START
from tests.web.table.deals import RELAXED, deal_to_tap, position
from tests.web.table.gestures import STILL, button, click_through, figure, target_of


@pytest.mark.parametrize(
    "variant",
    ["tripeaks", RELAXED, pytest.param("tripeaks", marks=pytest.mark.firefox, id="firefox")],
)
async def test_a_daily_won_by_clicks_is_on_the_board_in_another_browser(site, visit, variant):
    seed, line = deal_to_tap(variant)
    await site.pin(variant, seed)
    watcher = await visit(f"boards?variant={variant}")
    page = await visit(f"daily/{variant}", **(STILL if variant == RELAXED else {}))
    await page.click(START)
    await click_through(page, line)
    await expect(page.get_by_role("heading", name="You won!")).to_be_visible()
    score = 745 if variant == RELAXED else position(variant, seed, line).score
    await expect(figure(page, "score")).to_have_text(str(score))

    await page.get_by_label("Your name on the board").fill("Zoé <b>")
    await page.keyboard.press("Enter")
    await expect(page.get_by_text("You are on the board as Zoé <b>.")).to_be_visible()
    await watcher.reload()
    await expect(watcher.get_by_role("row").filter(has_text="Zoé <b>")).to_contain_text(str(score))


async def test_no_card_shows_and_no_clock_runs_until_start(site, visit):
    player = await site.player()
    page = await visit("daily/tripeaks", player=player)
    await expect(page.get_by_text("will not pause")).to_be_visible()
    await expect(page.locator("[data-card], [data-figure]")).to_have_count(0)
    assert (await player.get("daily/tripeaks/today"))["mine"] is None

    await site.advance(10 * MINUTE_MS)
    await page.click(START)
    await expect(page.locator("[data-card]")).to_have_count(11)
    await expect(figure(page, "time")).to_have_text(re.compile(r"^0:\d\d$"))
    assert (await player.daily())["deal"]["dealt_ms"] == site.clock.now_ms()


async def test_only_the_servers_clock_says_which_day_it_is_and_how_long_a_game_took(site, visit):
    page = await visit("daily/tripeaks")
    await page.clock.set_system_time((site.clock.now_ms() + 3 * DAY_MS) / 1000)
    await page.reload()
    await page.click(START)
    await expect(page.locator(".game-title")).to_contain_text("1 Mar")
    await expect(figure(page, "time")).to_have_text(re.compile(r"^0:\d\d$"))


async def test_a_day_that_has_ended_opens_to_newcomers_once_it_has_closed(site, visit):
    await site.advance(12 * HOUR_MS + MINUTE_MS)
    late = await visit("daily/tripeaks?date=2027-03-01")
    await expect(late.get_by_text("This day has ended")).to_be_visible()
    await expect(late.locator(START)).to_have_count(0)
    await site.advance(HOUR_MS)
    await come_back(late)
    await expect(late.get_by_text("You play it unranked")).to_be_visible()
    await late.click(START)
    await late.click(target_of(winning_line("tripeaks")[0]))
    await expect(late.locator(".game-title")).to_contain_text("1 Mar")


@pytest.mark.slow
async def test_help_is_asked_about_once_and_a_refusal_costs_nothing(sit):
    seat = await sit(daily=True, moves=["draw"])
    page = seat.page
    for name in ("Hint", "Undo"):
        await button(page, name).click()
        await button(page, "Cancel").click()
    game = await seat.stored()
    assert (game["seq"], game["ranked"]["frozen"]) == (1, False)

    await button(page, "Undo").click()
    await page.get_by_label("ask again").check()
    await button(page, "Use help").click()
    await expect(page.locator(".game-title")).to_contain_text("Ranked at 0")
    await page.goto(page.url.replace("tripeaks", RELAXED))
    await page.click(START)
    await button(page, "Hint").click()
    await expect(page.locator(".hinted")).to_have_count(1)


@pytest.mark.slow
async def test_the_result_places_the_player_and_is_shared_on_plain_http_unspoiled(site, sit):
    line = winning_line("tripeaks")
    for depth in (3, 8, 12):
        rival = await site.player()
        await rival.play(await rival.daily(), line[:depth])
    seat = await sit(daily=True, moves=line, size=PHONE)
    scores = await seat.player.get("daily/tripeaks/today/scores")
    result = seat.page.get_by_role("region", name="Result")
    await expect(result).to_contain_text("Rank 1 of 4 · ahead of 100% of the others")
    await expect(result).to_contain_text(f"median {scores['median']}")
    await expect(result).to_contain_text("best score possible with every card known")
    await expect(result.locator(".histogram .mine")).to_have_count(1)

    await button(seat.page, "Share").click()
    text = await seat.page.get_by_label("Text to share").input_value()
    assert f"{position('tripeaks', SEED, line).score} points" in text
    assert text.endswith(f"{site.url}/daily/tripeaks?date=2027-03-01")
    assert not re.search(rf"\b[2-9ATJQK][CDHS]\b|{SEED}", text)
