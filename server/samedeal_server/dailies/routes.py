"""Dailies, each with the result of the player who asks."""

from samedeal_server import limits, wire
from samedeal_server.api.responses import Routes
from samedeal_server.calendar.service import Calendar
from samedeal_server.dailies import messages
from samedeal_server.dailies.service.dailies import Dailies
from samedeal_server.dailies.service.results import DailyResults
from samedeal_server.players.caller import Caller


def add_routes(
    routes: Routes[Caller], dailies: Dailies, results: DailyResults, calendar: Calendar
) -> None:
    @routes.add("GET", "today")
    async def today(caller: Caller) -> messages.Today:
        return await results.today(await caller.player_id_if_any())

    @routes.add("GET", "calendar")
    async def month(caller: Caller) -> messages.Calendar:
        caller.spend(limits.CALENDAR_REQUESTS)
        asked = caller.query(wire.Month).month
        return await results.calendar(await caller.player_id_if_any(), asked)

    @routes.add("GET", "daily/{variant}/{date}")
    async def one(caller: Caller) -> messages.Daily:
        daily = await calendar.daily(caller.path["variant"], caller.path["date"])
        described = await dailies.describe(daily, await dailies.scheduled(daily))
        return (await results.with_tries(await caller.player_id_if_any(), {daily: described}))[0]

    @routes.add("GET", "me/placings/{variant}")
    async def placings(caller: Caller) -> messages.Placings:
        caller.spend(limits.CALENDAR_REQUESTS)
        player = await caller.player_id()
        return await results.placings(player, await calendar.daily(caller.path["variant"], "today"))
