import pytest
from playwright.async_api import expect

from tests.rigs.backups import restore_into
from tests.rigs.site import winning_line
from tests.server.test_upgrades import RELEASED, TOLD

VARIANT, SEED = "klondike-relaxed", "tap-3771"


@pytest.fixture
async def site(store, start_site, clock):
    clock.ms = TOLD["now_ms"]
    await restore_into(store.url, RELEASED / "site.backup")
    return await start_site()


@pytest.mark.slow
async def test_a_day_that_release_1_opened_says_that_its_draws_count(site, visit):
    await site.pin(VARIANT, SEED)
    for looks in ([], ["draw"] * 24 + ["redeal"]):
        player = await site.player()
        await player.play(await player.daily(VARIANT), looks + winning_line(VARIANT, SEED))
    page = await visit(f"boards?variant={VARIANT}", player=player)
    await expect(page.get_by_text("2nd: same score, 25 moves more than 1st")).to_be_visible()
    await expect(page.get_by_text("every action counts as a move, draws included")).to_be_visible()
