"""Each of the site's pages and dialogs, full of awkward names, at every size and in both themes."""

import pytest
from playwright.async_api import expect

from tests.rigs.duels import duel_between, new_duel, play_duel
from tests.rigs.pages import SIZES, axe_violations, resize, scrolls_sideways
from tests.rigs.site import winning_line
from tests.rigs.tournaments import new_tournament, play_round
from tests.web.site.scenes import new_race, next_day, played, start_race

MARKUP = '<img src=x onerror="alert(1)"><b>&amp;'
LONG = "W" * 40


async def tour(site, visit, names=(LONG, MARKUP, "مريم", "Zoé", "Zoé"), **options):
    """Yields a name for each state, and the page in that state."""
    me, *others = [
        await played(site, name, None if n == 1 else 20 - 3 * n) for n, name in enumerate(names)
    ]
    group = (await me.api("POST", "groups", {"name": names[1]})).body
    invite = group["invite"]["url"].partition("#")[2]
    for other in others:
        await other.api("POST", "groups/join", {"code": invite})
    page = await visit("race", player=me, **options)

    async def at(path, ready="h1"):
        await page.goto(f"{site.url}/{path}")
        return await showing(ready)

    async def showing(selector):
        await expect(page.locator(selector).first).to_be_visible()
        await expect(page.locator("[aria-busy]")).to_have_count(0)
        return page

    yield "race", await showing("h1")
    yield "home", await at("")
    yield "groups", await at("groups")
    yield "group", await at(f"groups/{group['id']}")
    yield "join", await at(f"join#{invite}")
    yield "signin", await at("signin")
    yield "unknown race", await at("race/222222")

    code = await new_race(site, me)
    for other in others:
        await other.ok("race.join", race=code)
    yield "lobby", await at(f"race/{code}", ".standings li")
    await me.ok("race.start", race=code)
    yield "countdown", await showing(".starting")
    await site.advance(3000)
    for n, other in enumerate(others):
        game = await other.pushed("game")
        await other.play(game, winning_line("tripeaks")[: 6 * n if n else None])
    await others[-1].close()
    yield "racing", await showing("[data-state=won]")
    await page.locator(".everyone").click()
    yield "all players", await showing("dialog")
    yield "projector", await at(f"race/{code}?watch", ".watching")
    await me.ok("race.end", race=code)
    await site.stock("tripeaks")
    await page.goto("about:blank")
    code = (await me.ok("race.rematch", race=code))["race"]
    await others[0].ok("race.join", race=code)
    await start_race(site, me, code)
    game = await others[0].pushed("game", lambda game: game["deal"]["race"] == code)
    await others[0].play(game, winning_line("tripeaks")[:9])
    await me.ok("race.end", race=code)
    yield "podium", await at(f"race/{code}", ".podium")

    terms = {"name": names[0], "open_seconds": 200, "every_seconds": 230, "best_of": 1}
    code = await new_tournament(site, me, me, *others, starts_ms=site.clock.ms + 60_000, **terms)
    yield "tournaments", await at("tournaments")
    await at("tournaments/new?preset=friday")
    await page.locator("summary").click()
    yield "new tournament", page
    yield "tournament's projector", await at(f"tournaments/{code}?watch", ".standings li")
    yield "upcoming tournament", await at(f"tournaments/{code}")
    await page.locator("[data-key=entrants]").click()
    yield "entrants", await showing("dialog .remove")
    await site.advance(60_000)
    for n, other in enumerate(others[:-1]):
        await play_round(other, code, moves=6 * n if n else None)
    yield "round's table", await showing("[data-state=won]")
    await site.advance(430_000)
    yield "tournament's podium", await at(f"tournaments/{code}", ".podium")
    yield "round", await at(f"tournaments/{code}/1", ".replay-link")
    yield "home with a tournament", await at("", ".tournaments")

    await next_day(site)
    yield "closed board", await at("boards?date=2027-03-01")
    yield "check", await at("check/tripeaks?date=2027-03-01")
    yield "profile", await at("profile")
    await page.locator(".account .stack:nth-child(2) button").first.click()
    yield "device link", await showing("dialog .qr")
    await page.context.clear_cookies()
    yield "stranger's profile", await at("profile")
    yield "signup", await at("signup")


async def duel_tour(site, visit, **options):
    me, other = await site.player(LONG), await site.player(MARKUP)
    over = await duel_between(site, me, other, second=(0, 9, 3))
    challenge = await new_duel(site, other, opponent="friend", against=me.id)
    code = await new_duel(site, other)
    await play_duel(other, code, 5)
    await new_duel(site, me)
    await play_duel(me, code, 3)
    await play_round(me, code, 2, 4)
    page = await visit("signin", player=me, **options)
    for state, path, ready in (
        ("compete", "compete", ".tournaments"),
        ("home with news", "", ".calls li"),
        ("challenge", f"tournaments/{challenge}", ".entry"),
        ("duel's table", f"tournaments/{code}", ".lane"),
        ("duel's result", f"tournaments/{over}", ".replay-link"),
        ("player", f"players/{other.id}", ".chart"),
        ("ratings", "ratings", ".my-rank"),
    ):
        await page.goto(f"{site.url}/{path}")
        await expect(page.locator(ready).first).to_be_visible()
        yield state, page


@pytest.mark.slow
@pytest.mark.parametrize("states", [tour, duel_tour])
async def test_every_page_fits_is_accessible_and_shows_names_as_text(site, visit, states):
    faults = []
    async for state, page in states(site, visit, reduced_motion="reduce"):
        for size, theme in zip(SIZES, ("light", None, "dark"), strict=True):
            await resize(page, size)
            if await scrolls_sideways(page):
                faults.append((state, size, "scrolls sideways"))
            if theme:
                await page.emulate_media(color_scheme=theme)
                faults += [(state, theme, found) for found in await axe_violations(page)]
        if await page.locator("img[src=x]").count():
            faults.append((state, "a name became markup"))
    assert faults == []
