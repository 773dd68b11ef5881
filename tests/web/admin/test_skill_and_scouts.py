"""What an admin is shown of a deal's skill, and of players who are too lucky."""

import pytest
from playwright.async_api import expect

from tests.rigs.admins import entrant, new_admin
from tests.rigs.site import MONDAY

WARNING = "Good play loses this deal"


@pytest.mark.slow
async def test_a_deal_shows_its_skill_and_warns_if_good_play_loses_it(site, visit):
    admin = await new_admin(site)
    assert (await admin.api("PUT", "admin/daily/tripeaks/today", {})).status == 200
    dailies = (await admin.api("GET", "admin/calendar")).body["dailies"]
    [skill] = [daily["skill"] for daily in dailies if daily["variant"] == "tripeaks"]
    shown = f"{skill:.2f}".replace("-", "−")
    page = await visit("admin", player=admin)
    cell = page.locator(f'[data-key="{MONDAY}"]')
    await expect(cell).to_contain_text(f"skill {shown}")
    await expect(page.locator(".deal-facts")).to_contain_text(f"Skill{shown}")

    async def as_unfair(route):
        answer = await (await route.fetch()).json()
        for deal in answer.get("dailies", [answer]):
            deal["fair"] = False
        await route.fulfill(json=answer)

    for path in ("calendar?*", "daily/*/*/preview"):
        await page.route(f"**/api/v1/admin/{path}", as_unfair)
    await page.reload()
    await expect(cell).to_contain_text("good play loses it")
    await expect(page.get_by_text(WARNING)).to_be_visible()
    await page.get_by_role("link", name="Preview").click()
    await page.get_by_role("button", name="Preview").click()
    await expect(page.get_by_role("region", name="Solution")).to_contain_text(
        f"Skill {shown}{WARNING}"
    )


async def test_a_suspected_scout_is_listed_with_the_evidence_and_can_be_hidden(site, visit):
    scout = await entrant(site, "<b>Eve")
    game = {"game": "g", "score": 150, "won": True, "luck": 60, "usual": 9}
    games = [game | {"date": f"2027-02-2{day}", "copied": day > 2} for day in range(5)]
    lucky = [{"player": {"id": scout.id, "name": "<b>Eve"}, "variant": "tripeaks", "games": games}]
    page = await visit("admin?view=players", player=await new_admin(site))
    scouts = page.get_by_role("region", name="Too lucky")
    await scouts.get_by_role("button", name="Measure luck").click()
    await expect(scouts.get_by_role("status")).to_have_text("None.")

    answer = {"date": str(MONDAY), "lucky": lucky}
    await page.route("**/lucky", lambda route: route.fulfill(json=answer))
    await page.reload()
    await scouts.get_by_role("button", name="Measure luck").click()
    await expect(scouts).to_contain_text("<b>Eve")
    await expect(scouts).to_contain_text(
        "5 dailies, 255 points luckier than good play, 2 on the solver’s line"
    )
    await expect(scouts.get_by_role("row").last).to_have_text("24 Feb150, won+60+9yes")
    await expect(page.get_by_text("It changes nothing by itself")).to_be_visible()
    await scouts.get_by_role("button", name="Hide player").click()
    for flags in (scouts, page.get_by_role("region", name="Too fast")):
        await expect(flags.get_by_role("button", name="Unhide player")).to_be_visible()
