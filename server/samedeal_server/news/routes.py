"""A player's news, and how far they have read it."""

from samedeal_server.api.responses import Routes
from samedeal_server.news import messages
from samedeal_server.news.store import NewsStore
from samedeal_server.players.caller import Caller


def add_routes(routes: Routes[Caller], store: NewsStore) -> None:
    @routes.add("GET", "me/news")
    async def news(caller: Caller) -> messages.News:
        return {"type": "news", "items": await store.items(await caller.player_id())}

    @routes.add("POST", "me/news/seen")
    async def seen(caller: Caller) -> None:
        player, body = await caller.player_id(), await caller.body(messages.Seen)
        await store.mark_seen(player, body.until_ms)
