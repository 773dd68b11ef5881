"""A result explains itself, and leads on."""

import re

import pytest
from playwright.async_api import expect

from samedeal_engine import VARIANTS
from samedeal_server.limits import HOUR_MS, MINUTE_MS
from tests.rigs.admins import done, entrant, new_admin
from tests.rigs.pages import PHONE_SIDEWAYS, resize
from tests.rigs.site import winning_line
from tests.web.table.days import START
from tests.web.table.deals import PUBLIC_SEED, RELAXED, losing_line, position
from tests.web.table.gestures import STILL, button, figure, settled

COVERS_A_CARD = """(result) => {
  const over = result.getBoundingClientRect();
  return [...document.querySelectorAll("[data-card]")].some((card) => {
    const {top, right, bottom, left} = card.getBoundingClientRect();
    return bottom > over.top && top < over.bottom && right > over.left && left < over.right;
  });
}"""


def result_of(page):
    return page.get_by_role("region", name="Result")


@pytest.mark.slow
async def test_a_lost_game_offers_one_next_step_and_covers_no_card(sit):
    page = (await sit(daily=True, moves=losing_line(), size=(320, 568))).page
    result = result_of(page)
    await expect(result).to_contain_text("Rank 1 of 1")
    await expect(result).to_contain_text(f"{len(losing_line())} moves")
    await expect(result.locator(".primary")).to_have_text("Back to winnable")
    await expect(result.locator(".quiet.small:visible")).to_have_text(["Review", "Restart", "More"])
    await expect(result.locator(".histogram")).to_have_count(0)
    for size in ((320, 568), PHONE_SIDEWAYS):
        await resize(page, size)
        await page.wait_for_function(
            f"(result) => !({COVERS_A_CARD})(result)", arg=await result.element_handle()
        )
    await button(page, "More").click()
    await expect(button(page, "Share")).to_be_visible()
    await page.get_by_role("link", name="Home").focus()
    await page.keyboard.press("Escape")
    await expect(result).to_be_hidden()


@pytest.mark.slow
async def test_a_won_daily_explains_its_rank_and_leads_on_and_back_to_its_group(site, visit):
    await entrant(site, "First")
    player = await site.player("Ada")
    group = (await player.api("POST", "groups", {"name": "Club <b>"})).body["id"]
    line = winning_line("tripeaks")
    # A move that shows no card is undone for free, but both count as moves.
    game = await player.daily()
    while (game := await player.play(game, line[game["depth"] :][:1]))["undo_is_help"]:
        pass
    await player.play(game, ["undo", *line[game["depth"] - 1 :]])
    await player.play(await player.daily(RELAXED), winning_line(RELAXED))

    page = await visit(f"daily/tripeaks?group={group}", player=player, **STILL)
    result = result_of(page)
    await expect(result).to_contain_text("2nd: same score, 2 moves more than 1st")
    back = page.get_by_role("link", name=re.compile("Back to .Club <b>"))
    await expect(back).to_have_attribute("href", f"groups/{group}?variant=tripeaks")
    await button(page, "Restart").click()
    await page.wait_for_url(f"**/play/tripeaks?group={group}&game=*")
    await page.goto(f"{site.url}/play/tripeaks?group={group}&game={game['game']}")
    await page.get_by_role("link", name="Next daily: Klondike, draw 3").click()
    await expect(page.locator(START)).to_be_visible()
    await expect(back).to_be_visible()


@pytest.mark.slow
async def test_a_result_says_that_it_is_hidden_and_that_no_daily_is_left(site, visit):
    admin, player = await new_admin(site), await site.player("Ada")
    for variant in VARIANTS:
        await player.play(await player.daily(variant), winning_line(variant))
    await done(admin, "PATCH", f"players/{player.id}", {"hidden": True})
    result = result_of(await visit("daily/tripeaks", player=player, **STILL))
    await expect(result).to_contain_text("An admin has hidden your result")
    await expect(result).to_contain_text("You have won all of today’s deals")
    await expect(result.locator(".primary")).to_have_text("New deal")


@pytest.mark.slow
async def test_a_position_that_a_hint_calls_lost_can_be_reviewed_or_ended(sit):
    page = (await sit(moves=["draw"] * 22)).page
    await button(page, "Hint").click()
    result = result_of(page)
    await expect(result.locator(".primary")).to_have_text(re.compile(r"Go back \d+ moves"))
    await expect(result).to_contain_text("The hint peeked at the hidden cards")
    await expect(result.get_by_role("link", name="Review")).to_be_visible()
    await result.get_by_role("button", name="End the game").click()
    await settled(page, "resigned")
    await expect(result.locator(".primary")).to_have_text("New deal")


@pytest.mark.slow
async def test_a_ghost_is_beaten_in_the_boards_order(site, sit, visit):
    line = winning_line("tripeaks", PUBLIC_SEED)
    seat = await sit(seed=PUBLIC_SEED, moves=["draw", "undo", *line[:6]])
    await site.advance(5 * MINUTE_MS)
    theirs = await seat.player.play(await seat.stored(), line[6:])
    await seat.page.reload()
    await button(seat.page, "Beat my game").click()
    link = (await seat.page.get_by_label("Text to share").input_value()).split()[-1]

    friend = await site.player()
    page = await visit(link, player=friend, **STILL)
    rival = page.get_by_role("region", name="Your rival")
    await expect(rival).to_contain_text(f"Ada{position('tripeaks', PUBLIC_SEED, line[:6]).score}")
    await expect(rival).to_contain_text(f"To beat: {theirs['score']} in {len(line) + 2} moves, ")
    await friend.play(await friend.ok("resume", game=page.url.rpartition("=")[2]), line)
    await page.reload()
    await expect(result_of(page)).to_contain_text("You win: same score, 2 moves fewer.")


@pytest.mark.slow
async def test_a_replay_says_where_help_or_the_close_froze_the_ranked_result(site, visit):
    line = winning_line("tripeaks")
    helped, late = await entrant(site, "Helped", 5), await entrant(site, "Late", 5)
    await helped.play(helped.game, ["hint", *line[5:]])
    await site.advance(14 * HOUR_MS)
    won = await late.play(late.game, line[5:])
    shown = f"The board shows {late.game['score']} points · 5 moves"

    page = await visit(f"replay/{helped.game['game']}")
    await expect(
        page.get_by_text(f"Help froze the ranked result after move 5. {shown}")
    ).to_be_visible()
    await expect(page.locator(".frozen-mark")).to_be_visible()
    await page.goto(f"{site.url}/replay/{won['game']}")
    await expect(page.locator(".frozen")).to_contain_text("The day closed after move 5")
    await page.get_by_role("slider").fill("5")
    await expect(figure(page, "score")).to_have_text(str(late.game["score"]))
