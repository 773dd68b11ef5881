"""A contest of a long game offers more time, unless its host has chosen."""

import re

from playwright.async_api import expect

from tests.web.site.scenes import press


async def test_a_races_limit_follows_its_game_until_the_host_chooses_one(site, visit):
    page = await visit("race")
    for choice, limit in (
        ("FreeCell", "10 min"),
        ("Pyramid", "5 min"),
        ("3 min", "3 min"),
        ("Klondike", "3 min"),
    ):
        await page.get_by_label(choice, exact=True).check()
        await expect(page.get_by_label(limit, exact=True)).to_be_checked()

    await site.stock("freecell")
    await page.reload()
    await page.get_by_label("FreeCell").check()
    await press(page, "Create the race")
    await page.wait_for_url(re.compile(r"/race/\w{6}$"))
    await expect(page.get_by_role("main")).to_contain_text("10 min")


async def test_a_cups_time_follows_its_longest_game_until_the_organiser_chooses_one(visit):
    page = await visit("tournaments/new")
    game, outline = page.get_by_label("Game").first, page.locator(".plan .fine")
    for variant, minutes in (("freecell", 10), ("pyramid", 3)):
        await game.select_option(variant)
        await expect(outline).to_contain_text(f"of {minutes} min")
    await page.get_by_text("Change the rounds").click()
    await page.get_by_label("Round 2").first.select_option("klondike-draw3")
    await expect(outline).to_contain_text("of 10 min")
    await page.get_by_label("Game length").select_option("120")
    await game.select_option("freecell")
    await expect(outline).to_contain_text("of 2 min")
