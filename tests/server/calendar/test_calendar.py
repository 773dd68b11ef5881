import datetime as dt
from itertools import pairwise

import pytest

from samedeal_server.calendar.store import CalendarStore
from samedeal_server.limits import HOUR_MS
from tests.rigs.site import MONDAY, SEED

EAST, WEST = "Pacific/Kiritimati", "Etc/GMT+12"


@pytest.mark.parametrize(
    ("zone", "first", "hours"),
    [
        ("Europe/Paris", dt.date(2027, 3, 27), [23, 24]),
        ("Europe/Paris", dt.date(2027, 10, 30), [25, 24]),
        ("America/Havana", dt.date(2027, 3, 13), [23, 24]),  # its clocks change at midnight
    ],
)
async def test_summer_time_neither_skips_nor_repeats_a_day(start_site, clock, zone, first, hours):
    clock.set(dt.datetime.combine(first, dt.time(12), dt.UTC))
    days = (await start_site(timezone=zone)).services.calendar
    opened = [await days.today()]
    for _ in hours:
        clock.ms = opened[-1].ends_ms - 1
        assert await days.today() == opened[-1]
        clock.ms += 1
        opened.append(await days.today())
    assert [(day.date - first).days for day in opened] == [0, 1, 2]
    assert [(b.ends_ms - a.ends_ms) / HOUR_MS for a, b in pairwise(opened)] == hours


async def test_moving_the_zone_east_does_not_close_a_day_early(site, start_site):
    east = await start_site(timezone=EAST)
    assert (await east.api("GET", "today")).body["date"] == "2027-03-02"
    await east.advance(13 * HOUR_MS - 1)
    assert (await east.api("GET", f"daily/tripeaks/{MONDAY}")).body["seed"] is None
    await east.advance(1)
    assert (await east.api("GET", f"daily/tripeaks/{MONDAY}")).body["seed"] == SEED


async def test_moving_the_zone_west_does_not_reopen_a_day(site, start_site):
    await site.advance(13 * HOUR_MS)
    assert (await site.api("GET", f"daily/tripeaks/{MONDAY}")).body["seed"] == SEED
    west = await start_site(timezone=WEST)
    assert (await west.api("GET", "today")).body["date"] == "2027-03-02"
    assert (await (await west.player()).daily(date=str(MONDAY)))["ranked"] is None


async def test_a_date_lost_to_a_change_of_zone_breaks_no_streak(start_site, clock):
    clock.set(dt.datetime(2027, 3, 2, 11, tzinfo=dt.UTC))
    assert (await (await start_site(timezone=WEST)).services.calendar.today()).date == MONDAY
    east = (await start_site(timezone=EAST)).services
    assert (await east.calendar.today()).date == dt.date(2027, 3, 3)
    assert await east.parts.get(CalendarStore).void_days() == {dt.date(2027, 3, 2)}
