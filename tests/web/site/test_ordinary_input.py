"""Ordinary input is not refused, and is shown back as people write it."""

import pytest
from playwright.async_api import expect

from samedeal_engine.cards import commitment_of, deck_of
from tests.rigs.site import SEED
from tests.web.site.scenes import expect_heading, names, next_day, played, press


async def test_names_in_any_script_are_taken_and_look_alikes_are_told_apart(site, visit):
    alike = ["Tom", "T\u043em", "\u0422\u041e\u041c", "Ian", "lan"]
    for name in (*alike, "Tim"):
        await played(site, name, 1)
    page = await visit("profile")
    await page.get_by_label("Choose your name").fill("র\u200d্যাচেল 7\ufe0f\u20e3")
    await press(page, "Save")
    await expect_heading(page, "র\u200d্যাচেল 7\ufe0f\u20e3")

    await page.goto(f"{site.url}/boards")
    tagged = names(page).filter(has=page.locator(".tag")).locator("bdi")
    await expect(tagged).to_have_count(len(alike))
    assert sorted(await tagged.all_inner_texts()) == sorted(alike)


async def test_the_check_page_offers_any_day_and_forgives_spaces_that_are_no_part_of_a_seed(
    site, visit
):
    await next_day(site)
    page = await visit("check", locale="fr-FR", refusals=[404])
    match = page.locator("[data-verdict=match]")
    await page.get_by_label("Jour", exact=True).fill("2027-03-09")
    await expect(page.locator(".problem")).to_be_visible()
    await page.get_by_label("Jour", exact=True).fill("2027-03-01")
    await page.get_by_label("Jeu").select_option("klondike-relaxed")
    await expect(page.get_by_role("heading", name="Klondike · 1er mars 2027")).to_be_visible()
    await expect(page).to_have_url(f"{site.url}/check/klondike-relaxed?date=2027-03-01")

    for typed, seed in ((f" {SEED} \n", SEED), (" a b ", " a b "), ("a  ", "a ")):
        await page.get_by_label("Engagement publié").fill(commitment_of(seed))
        await page.get_by_label("Graine").fill(typed)
        await expect(match).to_be_visible()
        await expect(page.locator(".deck code")).to_have_text(list(deck_of(seed)))

    await page.goto(f"{site.url}/daily/tripeaks")
    await expect(page).to_have_title("TriPeaks · Donne du jour · samedeal")


@pytest.mark.slow
async def test_the_first_of_a_month_is_an_ordinal_in_brazil_but_not_in_portugal(visit):
    for locale, first in (("pt-BR", "1º"), ("pt-PT", "1")):
        page = await visit("check/tripeaks?date=2027-03-01", locale=locale)
        await expect(page.get_by_text(f"TriPeaks · {first} de março de 2027")).to_be_visible()
