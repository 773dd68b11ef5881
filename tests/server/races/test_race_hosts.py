"""What a race's host can and cannot do, and who the host is."""

import pytest

from samedeal_engine import Record
from samedeal_server import limits
from samedeal_server.races.store.placings import PlacingStore
from tests.rigs.races import LINE, SEED, has, lobby, running, wait


@pytest.fixture
async def trio(site):
    return [await site.player(name) for name in ("Ana", "Bo", "Cy")]


def named(rows, *fields):
    return [(row["player"]["name"], *(row[field] for field in fields)) for row in rows]


async def public(site, code):
    return (await site.api("GET", f"races/{code}")).body


async def go_away(site, host, code):
    """For long enough to be replaced."""
    await host.close()
    await site.services.races.step(code, "disconnect", host.id)
    await wait(site, limits.HOST_GONE_MS + limits.DROPPED_AFTER_MS)


async def rematch(site, host, code):
    await site.stock("tripeaks", SEED)
    return await host.ok("race.rematch", race=code)


async def way_back(player):
    return (await player.get("site"))["race"]


async def test_a_removed_winner_keeps_the_win_and_its_record(site, trio):
    ana, bo, _ = trio
    code, games = await running(site, ana, bo)
    await ana.play(games[0], LINE[:9])
    won = await bo.play(games[1], LINE)
    await ana.ok("race.remove", race=code, player=bo.id)
    race = await ana.ok("race.end", race=code)
    assert named(race["standings"], "rank", "removed") == [("Bo", 1, True), ("Ana", 2, False)]
    assert named(race["tally"], "wins", "removed") == [("Bo", 1, True), ("Ana", 0, False)]
    assert (await bo.get(f"races/{code}"))["standings"] == race["standings"]
    assert (await ana.get(f"games/{won['game']}/record"))["moves"] == LINE
    assert ",True,removed\n" in await ana.get(f"races/{code}/results.csv")
    places = [(await player.get("me/profile"))["races"][0] for player in (bo, ana)]
    assert [(place["rank"], place["removed"]) for place in places] == [(1, True), (2, False)]

    pushed = await bo.pushed("race", has("over"))
    assert (named(pushed["standings"], "rank"), pushed["you"]) == ([("Ana", 2)], ["removed"])
    await ana.ok("race.readmit", race=code, player=bo.id)
    assert not (await bo.get("me/profile"))["races"][0]["removed"]
    assert named((await rematch(site, ana, code))["standings"]) == [("Ana",), ("Bo",)]


async def test_removal_ends_a_game_where_it_stands_and_gives_no_secret_away(site, trio):
    ana, bo, _ = trio
    code, games = await running(site, ana, bo)
    game = await bo.play(games[1], LINE[:9])
    for _ in range(2):
        await ana.ok("race.remove", race=code, player=bo.id)
    assert (await bo.act(game, LINE[9]))["reason"] == "game_over"
    ended = await bo.ok("resume", game=game["game"])
    assert (ended["status"], ended["seq"], ended["moves"]) == ("expired", 9, [])
    for request in ("review", "retry"):
        assert (await bo.ask(request, game=game["game"], seq=9))["code"] == "forbidden"
    for path in ("record", "replay"):
        assert (await bo.api("GET", f"games/{game['game']}/{path}")).status == 403
    assert (await bo.ask("race.join", race=code))["reason"] == "race_removed"

    await ana.play(games[0], ["resign"])
    race = await ana.pushed("race", has("over"))
    replayed = Record(**await ana.get(f"games/{game['game']}/record")).replay()
    assert (replayed.status, replayed.seq) == ("expired", 9)
    assert named(race["standings"], "status", "score")[0] == ("Bo", "expired", game["score"])
    await bo.ok("race.watch", race=code, play_next=True)
    following = await rematch(site, ana, code)
    assert (await bo.ask("race.join", race=following["race"]))["reason"] == "race_removed"


@pytest.mark.parametrize("moves", [0, 9])
async def test_a_racer_who_is_let_back_in_plays_on_from_the_same_move(site, trio, moves):
    ana, bo, _ = trio
    code, games = await running(site, ana, bo)
    game = await bo.play(games[1], LINE[:moves])
    await ana.ok("race.remove", race=code, player=bo.id)
    assert (await bo.get("me/games?open=true"))["games"] == []
    await bo.ok("resume", game=game["game"])
    for _ in range(2):
        await ana.ok("race.readmit", race=code, player=bo.id)
    await ana.play(games[0], ["resign"])
    assert (await bo.ok("race.join", race=code))["status"] == "running"
    assert [mine["game"] for mine in (await bo.get("me/games?open=true"))["games"]] == [
        game["game"]
    ]
    assert (await bo.play(game, LINE[moves:]))["status"] == "won"
    assert (await ana.get(f"games/{game['game']}/record"))["moves"] == LINE


async def test_only_the_host_is_told_who_was_removed_from_the_lobby(site, trio):
    ana, bo, cy = trio
    code = await lobby(site, *trio)
    race = await ana.ok("race.remove", race=code, player=bo.id)
    assert (race["players"], race["removed"]) == (2, [{"id": bo.id, "name": "Bo"}])
    assert bo.id not in str(await cy.get(f"races/{code}"))
    await ana.ok("race.readmit", race=code, player=bo.id)
    assert (await bo.ok("race.join", race=code))["players"] == 3


async def test_a_host_cannot_erase_their_own_result(site, trio):
    ana, bo, _ = trio
    code, _ = await running(site, ana, bo)
    race = await ana.ok("race.remove", race=code, player=ana.id)
    assert named(race["standings"], "status") == [("Ana", "resigned"), ("Bo", "playing")]


async def test_a_stand_in_hosts_from_a_minute_after_the_maker_went_until_they_return(site, trio):
    ana, bo, _ = trio
    code = await lobby(site, ana, bo)
    await wait(site, 2 * limits.HOST_GONE_MS)
    await ana.close()
    await bo.pushed("race", lambda race: not race["standings"][0]["connected"])
    await wait(site, limits.HOST_GONE_MS - 1)
    assert (await public(site, code))["host"] == ana.id
    await site.advance(1)
    assert (await bo.ok("race.remove", race=code, player=ana.id))["host"] == bo.id
    race = await (await ana.connect()).ok("race.join", race=code)
    assert (race["host"], race["players"]) == (ana.id, 2)


async def test_a_maker_who_does_not_play_gets_a_later_round_back_and_is_not_dealt_in(site, trio):
    teacher, bo, _ = trio
    code = await lobby(site, teacher, bo, play=False)
    await go_away(site, teacher, code)
    assert ((await teacher.get("me/games"))["games"], await way_back(teacher)) == ([], code)
    await bo.ok("race.start", race=code)
    await bo.ok("race.end", race=code)
    code = (await rematch(site, bo, code))["race"]
    assert await way_back(teacher) == code
    assert (await (await teacher.connect()).ok("race.watch", race=code))["host"] == teacher.id
    await teacher.ok("race.end", race=code)
    assert named((await rematch(site, teacher, code))["standings"]) == [("Bo",)]


async def test_a_host_who_leaves_hands_over_at_once_though_their_projector_stays_on(site, trio):
    ana, bo, cy = trio
    code = await lobby(site, *trio)
    await (await site.tab_of(ana)).ok("race.watch", race=code)
    assert (await ana.ok("race.leave", race=code))["host"] == bo.id
    await wait(site, limits.DROPPED_AFTER_MS)
    assert (await bo.ok("race.leave", race=code))["host"] == cy.id
    assert await way_back(ana) is None


async def test_a_player_removed_on_the_podium_is_told_and_never_hosts(site, trio):
    ana, bo, cy = trio
    code, _ = await running(site, *trio)
    await ana.ok("race.end", race=code)
    await ana.ok("race.remove", race=code, player=bo.id)
    await bo.pushed("race", lambda race: race["you"] == ["removed"] and race["players"] == 2)
    assert (await ana.ok("race.leave", race=code))["host"] == cy.id


async def test_a_race_without_a_deal_or_without_points_gives_nobody_a_place(site, trio):
    ana, bo, _ = trio
    called_off = await lobby(site, ana, bo)
    await ana.ok("race.start", race=called_off)
    await ana.ok("race.end", race=called_off)
    code, _ = await running(site, ana, bo)
    await ana.ok("race.end", race=code)
    as_release_1_noted = {"race": code, "variant": "tripeaks", "rank": 1, "score": 0}
    await site.services.parts.get(PlacingStore).remember_race(bo.id, as_release_1_noted)
    for player in (ana, bo):
        listed = await player.get("me/games")
        assert ([game["deal"]["race"] for game in listed["games"]], listed["total"]) == ([code], 1)
        races = (await player.get("me/profile"))["races"]
        assert [(past["race"], past["rank"]) for past in races] == [(code, None)]
    assert "True" not in await ana.get(f"races/{code}/results.csv")


async def test_the_way_back_leads_to_a_race_that_one_can_still_play_or_host(site, trio):
    ana, bo, cy = trio
    code, _ = await running(site, *trio)
    await site.advance(1)
    later = await lobby(site, bo, play=False)
    await ana.ok("race.remove", race=code, player=cy.id)
    assert [await way_back(player) for player in trio] == [code, code, None]
    await ana.ok("race.end", race=code)
    assert [await way_back(player) for player in trio] == [None, later, None]
    await bo.ok("race.leave", race=later)
    assert await way_back(bo) is None


async def test_a_maker_whom_a_stand_in_removed_comes_back_to_their_game_and_place(site, trio):
    ana, bo, _ = trio
    code, _ = await running(site, ana, bo)
    await go_away(site, ana, code)
    await bo.ok("race.remove", race=code, player=ana.id)
    await (await ana.connect()).ok("race.join", race=code)
    await ana.pushed("game")
    assert (await ana.get("me/games?open=true"))["total"] == 1

    await ana.ok("race.end", race=code)
    await ana.ok("race.leave", race=code)
    await bo.ok("race.remove", race=code, player=ana.id)
    assert (await ana.get("me/profile"))["races"][0]["removed"]
    await ana.ok("race.watch", race=code)
    assert not (await ana.get("me/profile"))["races"][0]["removed"]


async def test_a_rematch_takes_a_readmitted_latecomer_and_stores_nothing_of_a_deleted_maker(
    site, store, trio
):
    ana, bo, cy = trio
    code, games = await running(site, ana, bo)
    game = await bo.play(games[1], LINE[:9])
    await cy.ok("race.watch", race=code, play_next=True)
    await ana.ok("race.end", race=code)
    assert (await bo.get("me/profile"))["stats"][0]["best_score"] == game["score"]
    for step in ("race.remove", "race.readmit"):
        await ana.ok(step, race=code, player=cy.id)
    await ana.ok("race.leave", race=code)
    await ana.api("DELETE", "me")
    assert named((await rematch(site, bo, code))["standings"]) == [("Bo",), ("Cy",)]
    with store.client() as redis:
        assert redis.keys(f"*player:{ana.id}*") == []
