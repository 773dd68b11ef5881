"""One's own profile, data and deletion."""

from aiohttp import web

from samedeal_server import limits
from samedeal_server.api.responses import Routes, attachment, json
from samedeal_server.players.caller import Caller
from samedeal_server.profiles import messages
from samedeal_server.profiles.service import Deletions, Profiles


def add_routes(routes: Routes[Caller], profiles: Profiles, deletions: Deletions) -> None:
    @routes.add("GET", "me/profile")
    async def profile(caller: Caller) -> messages.Profile:
        return await profiles.profile(await caller.player())

    @routes.add("GET", "me/data")
    async def download(caller: Caller) -> web.Response:
        player = await caller.player()
        caller.rates.spend(limits.DOWNLOADS_PER_PLAYER, player.id)
        data = await caller.while_connected(profiles.download(player))
        return attachment(json(data), "samedeal.json")

    @routes.add("DELETE", "me")
    async def delete(caller: Caller) -> web.Response:
        await deletions.delete(await caller.player())
        return await caller.signed_out()
