"""Pushing a player's news to those of their sockets that asked for it."""

from functools import partial

from samedeal_server.api.feed import Feed, Topic
from samedeal_server.api.peer import Peer, frame_of
from samedeal_server.api.socket import Sockets
from samedeal_server.ids import PlayerId
from samedeal_server.news import messages
from samedeal_server.news.store import NewsStore


class NewsTopic(Topic):
    """So short a list can be its own version."""

    POLL_MS = 1000

    def __init__(self, store: NewsStore, player: PlayerId, items: list[messages.NewsItem]) -> None:
        super().__init__(player, partial(store.items, player), items)

    async def push(self, version: list[messages.NewsItem], now_ms: int) -> None:
        self.version = version
        for peer in self.peers:
            peer.send(frame_of(messages.News(type="news", items=version)))


def add_requests(sockets: Sockets, feed: Feed, store: NewsStore) -> None:
    @sockets.answers(messages.WatchNews)
    async def watch(peer: Peer, _: messages.WatchNews) -> messages.News:
        items = await store.items(peer.player)
        feed.follow(peer, NewsTopic(store, peer.player, items))
        return {"type": "news", "items": items}
