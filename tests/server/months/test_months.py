import datetime as dt

import pytest

from samedeal_server import limits
from samedeal_server.boards.store.boards import Result, pack
from samedeal_server.ids import DailyId
from samedeal_server.months.store import Frozen, MonthStore
from samedeal_server.redis import keys
from tests.rigs.groups import APRIL_MS, group_of, join, leave
from tests.rigs.site import MONDAY, winning_line

CLOSE_MS = APRIL_MS + limits.LAST_HOUR_MS


@pytest.fixture
async def office(site):
    """Of its members, Ana leads March. An outsider did better still."""
    players = [await site.player(name) for name in ("Ana", "Bo", "Cy", "Outsider")]
    for player, moves in zip(players, (20, 10, 10, 99), strict=True):
        await player.play(await player.daily(), winning_line("tripeaks")[:moves])
    group = await group_of(players[0])
    for player in players[1:3]:
        await site.advance(1)  # equal rows are in the order of joining
        await join(player, group)
    return group, *players


async def table(player, group, date="2027-03-01"):
    found = await player.get(f"groups/{group['id']}/tripeaks/{date}/month")
    return [(e["rank"], e["player"]["name"], e["points"], e["days"]) for e in found["entries"]]


async def champions(player, group):
    found = (await player.get(f"groups/{group['id']}/tripeaks/champions"))["months"]
    return [(m["month"], [each["name"] for each in m["players"]], m["points"]) for m in found]


async def test_a_month_gives_points_by_place_among_members_but_none_for_what_is_hidden(
    site, office
):
    group, ana, bo, *_ = office
    assert await table(bo, group) == [(1, "Ana", 100, 1), (2, "Bo", 66, 1), (2, "Cy", 66, 1)]
    assert await champions(bo, group) == []
    await site.advance(limits.DAY_MS)
    await site.pin("tripeaks", "ref-0001")
    await bo.daily()
    lines = (await bo.get(f"groups/{group['id']}/tripeaks/today/month.csv")).splitlines()
    assert lines[:3] == [
        "\ufeffrank,name,player,points,days,2027-03-01,2027-03-02",
        f"1,Bo,{bo.id},166,2,66,100",
        f"2,Ana,{ana.id},100,1,100,",
    ]
    await site.services.hiding.set_hidden(ana.id, True)
    assert await table(bo, group) == [(1, "Bo", 200, 2), (2, "Cy", 100, 1)]
    await site.services.voiding.set_void(MONDAY, "tripeaks", True, "")
    assert await table(bo, group) == [(1, "Bo", 100, 1)]
    assert await table(bo, group, "2027-02-01") == []


async def test_only_the_best_twenty_days_count_in_the_boards_own_order(site, store):
    ana, bo = await site.player("Ana"), await site.player("Bo")
    group = await group_of(ana, bo)
    await site.advance(24 * limits.DAY_MS)
    for n in range(25):
        board = keys.of_daily(DailyId("tripeaks", MONDAY + dt.timedelta(n))).board
        ana_steps = 8 if n < 5 else 10
        rows = (pack(Result(50, ana_steps, 900)), ana.id, pack(Result(50, 9, 100)), bo.id)
        await site.services.redis.call("ZADD", board, *rows)
    assert await table(ana, group) == [(1, "Bo", 2000, 25), (2, "Ana", 5 * 100 + 15 * 50, 25)]


async def test_a_month_is_frozen_as_of_its_close_however_late_a_server_sees_that(site, office):
    group, ana, bo, cy, outsider = office
    await site.advance(CLOSE_MS - 1 - site.clock.ms)
    await site.services.settler.settle_due()
    await leave(cy, group)
    assert await champions(bo, group) == []
    await site.advance(40 * limits.DAY_MS)  # with no settler, as if every server were down
    await join(outsider, group)
    await leave(ana, group)
    march = [(1, "Ana", 100, 1), (2, "Bo", 50, 1)]
    assert await table(bo, group) == march
    await site.services.settler.settle_due()
    assert await site.services.parts.get(MonthStore).months(group["id"]) == ["2027-04", "2027-03"]
    assert await table(outsider, group) == march
    assert await champions(outsider, group) == [("2027-03", ["Ana"], 100)]


async def test_a_hidden_champion_gives_way_and_a_deleted_one_is_nameless(site, office):
    group, ana, bo, cy, _ = office
    await site.advance(CLOSE_MS - site.clock.ms)
    assert await champions(bo, group) == [("2027-03", ["Ana"], 100)]
    await site.services.hiding.set_hidden(ana.id, True)
    await cy.api("DELETE", "me")
    assert await champions(bo, group) == [("2027-03", ["Bo", ""], 100)]
    await site.services.hiding.set_hidden(ana.id, False)
    assert await champions(bo, group) == [("2027-03", ["Ana"], 100)]


async def test_one_who_was_hidden_as_the_month_closed_gets_their_title_back(site, office):
    group, ana, bo, *_ = office
    await site.services.hiding.set_hidden(ana.id, True)
    await site.advance(CLOSE_MS - site.clock.ms)
    assert "Ana" not in (await champions(bo, group))[0][1]
    await site.services.hiding.set_hidden(ana.id, False)
    assert await champions(bo, group) == [("2027-03", ["Ana"], 100)]


async def test_champions_come_in_pages_and_none_is_from_the_future(site):
    ana = await site.player("Ana")
    group, months = await group_of(ana), site.services.parts.get(MonthStore)
    frozen = Frozen([ana.id], {"tripeaks": {ana.id: 100}}, [])
    for n in range(2017 * 12, 2027 * 12 + 4):  # to April 2027, as a wrong clock would
        await months.freeze(group["id"], f"{n // 12}-{n % 12 + 1:02}", frozen, 0)
    assert len(await months.months(group["id"])) == limits.MONTHS_PER_GROUP
    path = f"groups/{group['id']}/tripeaks/champions"
    first = await ana.get(path)
    second = await ana.get(f"{path}?offset={first['next']}")
    assert [page["months"][0]["month"] for page in (first, second)] == ["2027-02", "2026-02"]
