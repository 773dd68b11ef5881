import pytest

from samedeal_server import limits
from tests.rigs.admins import done, new_admin
from tests.rigs.site import SEED, winning_line

LINE = winning_line("tripeaks")


@pytest.fixture
async def racers(site):
    return await site.player("Fair"), await site.player("Cheat")


@pytest.fixture
async def hide(site):
    admin = await new_admin(site)
    return lambda player, hidden=True: done(
        admin, "PATCH", f"players/{player.id}", {"hidden": hidden}
    )


async def started(site, host, guest):
    await site.stock("tripeaks", SEED)
    code = (await host.ok("race.create", variant="tripeaks", seconds=600))["race"]
    await guest.ok("race.join", race=code)
    await host.ok("race.start", race=code)
    return code


async def cheat_takes_the_lead(site, code, fair, cheat):
    await site.advance(limits.COUNTDOWN_MS)
    for player, moves in ((fair, 1), (cheat, 3)):
        game = await player.pushed("game", lambda game: game["deal"]["race"] == code)
        player.game = await player.play(game, LINE[:moves])


def ranks(race):
    return {row["player"]["name"]: row["rank"] for row in race["standings"]}


async def public(site, code):
    return (await site.api("GET", f"races/{code}")).body


async def test_a_racer_hidden_in_play_leaves_everyones_standings_but_their_own(site, racers, hide):
    fair, cheat = racers
    code = await started(site, fair, cheat)
    await cheat_takes_the_lead(site, code, fair, cheat)
    await fair.pushed("race", lambda race: ranks(race) == {"Cheat": 1, "Fair": 2})
    await hide(cheat)
    await site.advance(limits.DROPPED_AFTER_MS // 2)
    await fair.pushed("race", lambda race: ranks(race) == {"Fair": 1} and race["players"] == 1)

    game = await cheat.play(cheat.game, LINE[3:6])
    await cheat.pushed("race", lambda race: race["standings"][0]["score"] == game["score"])
    assert all("Cheat" in ranks(race) for race in cheat.pushes if race["type"] == "race")
    for own in (await cheat.ok("race.join", race=code), await cheat.get(f"races/{code}")):
        assert (ranks(own), own["you"]) == ({"Cheat": 1, "Fair": 2}, ["hidden"])
    race = await public(site, code)
    assert (ranks(race), race["hidden"], race["you"]) == ({"Fair": 1}, 1, [])


async def test_a_race_waits_for_a_hidden_racer_so_that_unhiding_loses_nothing(site, racers, hide):
    fair, cheat = racers
    code = await started(site, fair, cheat)
    await cheat_takes_the_lead(site, code, fair, cheat)
    await hide(cheat)
    await public(site, code)
    await fair.play(fair.game, ["resign"])
    await hide(cheat, False)
    assert (await public(site, code))["status"] == "running"


async def test_a_hidden_winners_past_wins_go_to_the_next_until_they_are_shown(site, racers, hide):
    fair, cheat = racers
    code = await started(site, fair, cheat)
    for rounds_left in (2, 1, 0):
        await cheat_takes_the_lead(site, code, fair, cheat)
        await fair.ok("race.end", race=code)
        if rounds_left:
            await site.stock("tripeaks", SEED)
            code = (await fair.ok("race.rematch", race=code))["race"]
            await cheat.ok("race.join", race=code)
    before = await public(site, code)

    await hide(cheat)
    race = await public(site, code)
    assert [(line["player"]["name"], line["wins"]) for line in race["tally"]] == [("Fair", 3)]
    assert [past["rank"] for past in (await fair.get("me/profile"))["races"]] == [1, 1, 1]
    table = (await site.api("GET", f"races/{code}/results.csv")).body
    assert "1,Fair," in table and cheat.id not in table + str(race)
    await hide(cheat, False)
    assert await public(site, code) == before


async def test_a_deleted_player_who_only_raced_can_be_hidden(site, racers, hide):
    fair, cheat = racers
    code = await started(site, fair, cheat)
    await cheat_takes_the_lead(site, code, fair, cheat)
    await fair.ok("race.end", race=code)
    await cheat.api("DELETE", "me")
    await hide(cheat)
    assert ranks(await public(site, code)) == {"Fair": 1}
