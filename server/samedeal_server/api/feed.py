"""What is pushed to the sockets of this process.

The feed polls a version of each thing that they follow, because a poll cannot be lost as a
published message can. What has changed is read and serialized once for all its followers.
"""

import asyncio
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Awaitable, Callable, Hashable
from typing import Any, ClassVar, TypeVar

from samedeal_server.api.peer import Peer
from samedeal_server.redis.clock import Clock
from samedeal_server.redis.failures import StoreDown
from samedeal_server.refusals import Refusal

T = TypeVar("T", bound="Topic")


class Topic(ABC):
    """One thing that sockets follow, such as a board or a race."""

    POLL_MS: ClassVar[int]
    READS_PER_TURN: ClassVar[int | None] = None  # of this kind; the rest wait for the next turn
    is_shared = True  # one that is a single player's waits behind those that are
    due_ms: int | None = None  # when to read it, even if its version has not changed

    def __init__(
        self, key: Hashable, read_version: Callable[[], Awaitable[Any]], version: Any
    ) -> None:
        self.key = key
        self.counter: Hashable = key  # topics with one counter share a poll; None needs none
        self.read_version = read_version
        self.version = version
        self.peers: dict[Peer, Any] = {}  # with whatever the topic notes of each

    @abstractmethod
    async def push(self, version: Any, now_ms: int) -> None:
        """Read it, and tell its peers of any change. A refusal ends the topic."""

    def is_due(self, now_ms: int) -> bool:
        return self.due_ms is not None and now_ms >= self.due_ms

    async def lose(self, peer: Peer) -> None:  # noqa: B027 - most topics do not mind
        """That peer has stopped following."""


class Feed:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        # By kind and key, the longest unread first.
        self._topics: defaultdict[type, dict[Hashable, Any]] = defaultdict(dict)
        self._followed: defaultdict[Peer, dict[Topic, None]] = defaultdict(dict)

    def topics(self, kind: type[T]) -> dict[Hashable, T]:
        return self._topics[kind]

    def followed(self, peer: Peer, kind: type[T]) -> list[T]:
        """The one that it asked for last comes last."""
        return [t for t in self._followed.get(peer, ()) if isinstance(t, kind) and peer in t.peers]

    def follow(self, peer: Peer, topic: T, note: object = None) -> T:
        """Returns the topic of that key which others follow already, if there is one."""
        topic = self.topics(type(topic)).setdefault(topic.key, topic)
        topic.peers[peer] = note
        self._followed[peer].pop(topic, None)
        self._followed[peer][topic] = None
        return topic

    async def unfollow(self, peer: Peer, topic: Topic) -> None:
        self._followed.get(peer, {}).pop(topic, None)
        if peer in topic.peers:
            del topic.peers[peer]
            if not topic.peers:
                self._drop(topic)
            await topic.lose(peer)

    async def forget(self, peer: Peer) -> None:
        for topic in self._followed.pop(peer, {}):
            await self.unfollow(peer, topic)

    def pause_seconds(self, kind: type[Topic]) -> float:
        """Until the next poll, or sooner if a topic falls due."""
        now_ms = self._clock.now_ms()
        waits_ms = (topic.due_ms - now_ms for topic in self.topics(kind).values() if topic.due_ms)
        return min([kind.POLL_MS, *(wait_ms for wait_ms in waits_ms if wait_ms > 0)]) / 1000

    async def push_changes(self, kind: type[Topic]) -> None:
        """Each kind has turns of its own, so that a crowd of boards holds up no race."""
        topics = list(self.topics(kind).values())
        polls = {topic.counter: topic.read_version for topic in topics if topic.counter}
        read = await asyncio.gather(*(poll() for poll in polls.values()), return_exceptions=True)
        versions = {c: v for c, v in zip(polls, read, strict=True) if not isinstance(v, Exception)}
        latest = {topic: versions.get(topic.counter, topic.version) for topic in topics}
        changed = sorted(
            (t for t in topics if latest[t] != t.version), key=lambda t: not t.is_shared
        )
        now_ms, most = self._clock.now_ms(), kind.READS_PER_TURN
        due = [t for t in topics if latest[t] == t.version and t.is_due(now_ms)]
        await asyncio.gather(
            *(self._push(t, latest[t], now_ms) for t in changed[:most] + due[:most])
        )
        for error in read:
            if isinstance(error, Exception) and not isinstance(error, StoreDown):
                raise error

    async def _push(self, topic: Topic, version: object, now_ms: int) -> None:
        if self._drop(topic):
            self.topics(type(topic))[topic.key] = topic  # to the back of the queue
        try:
            await topic.push(version, now_ms)
        except StoreDown:
            pass  # the next turn tries again
        except Refusal:
            self._drop(topic)
            for peer in topic.peers:
                self._followed.get(peer, {}).pop(topic, None)
            topic.peers.clear()

    def _drop(self, topic: Topic) -> bool:
        topics = self.topics(type(topic))
        return topics.get(topic.key) is topic and bool(topics.pop(topic.key))
