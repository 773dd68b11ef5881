"""Races. Every script first brings its race up to the time it is given, so no process owns one."""

import json
from collections.abc import Awaitable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from samedeal_engine.game import Status
from samedeal_server import limits
from samedeal_server.deals.store import Deal
from samedeal_server.endings.store import DueStore
from samedeal_server.games.store import gamelog
from samedeal_server.games.store.games import Cursor, Outcome
from samedeal_server.ids import GameRef, PlayerId, RaceId
from samedeal_server.races.messages import RaceStatus
from samedeal_server.redis import keys
from samedeal_server.redis.clock import SiteClock
from samedeal_server.redis.connection import RedisConnection, pairs
from samedeal_server.redis.failures import StoreDown
from samedeal_server.wire import Difficulty

Step = Literal["join", "watch", "wait", "leave", "disconnect", "start", "end", "remove", "readmit"]
Tally = dict[PlayerId, tuple[int, int]]  # wins, and the sum of scores


class Row(NamedTuple):
    score: int = 0
    ms: int = 0
    status: Status = "playing"
    progress: int = 0

    def encode(self) -> str:
        return f"{self.score} {self.ms} {self.status} {self.progress}"

    @classmethod
    def decode(cls, text: str) -> "Row":
        parts: list[Any] = text.split()
        return cls(int(parts[0]), int(parts[1]), parts[2], int(parts[3]))


class RaceTerms(NamedTuple):
    variant: str
    seconds: int
    host: PlayerId | None
    players: Sequence[PlayerId]
    round: int
    earlier_tally: Tally
    removed: Sequence[PlayerId] = ()
    maker: PlayerId | None = None  # if not the host
    awaits_maker: bool = False  # who has not pressed Leave


class Race(NamedTuple):
    id: RaceId
    variant: str
    seed: str
    difficulty: Difficulty
    par: int | None
    seconds: int
    host: PlayerId | None  # None in a quick match
    status: RaceStatus | Literal["abandoned"]
    version: int
    starts_ms: int | None  # the deal; in a quick match's lobby, the countdown
    round: int
    rematch: RaceId | None
    maker: PlayerId | None  # the first round's host, who is the host whenever they are there
    called_off: bool  # ended before the deal
    is_settled: bool  # its racers have their placings and their news

    @property
    def ends_ms(self) -> int:
        return (self.starts_ms or 0) + self.seconds * 1000

    @property
    def has_ended(self) -> bool:
        return self.status in ("over", "abandoned")

    @property
    def public_seed(self) -> str | None:
        """The one rule for a race's seed, wherever it is told."""
        return self.seed if self.status == "over" else None


class Snapshot(NamedTuple):
    race: Race
    rows: dict[PlayerId, Row]  # in the order of joining
    connected: set[PlayerId]
    outside: dict[PlayerId, str]  # "waiting" for the rematch, or "removed"
    earlier_tally: Tally
    due_ms: int | None  # when time alone will next change the status

    @property
    def removed(self) -> set[PlayerId]:
        return {player for player, why in self.outside.items() if why == "removed"}


@dataclass
class RaceStore:
    _redis: RedisConnection
    _due: DueStore
    _clock: SiteClock

    async def create(self, race: RaceId, terms: RaceTerms, deal: Deal, now_ms: int) -> bool:
        """False if the code is taken."""
        fields = {
            "variant": terms.variant,
            "seed": deal.seed,
            "difficulty": deal.difficulty,
            "par": str(deal.par or ""),
            "seconds": str(terms.seconds),
            "host": terms.host or "",
            "maker": terms.maker or terms.host or "",
            "round": str(terms.round),
            "tally": json.dumps(terms.earlier_tally),
        }
        await self._due.add("race", race, now_ms + limits.EMPTY_LOBBY_MS)
        arguments = map(json.dumps, (fields, terms.players, terms.removed))
        awaited = fields["maker"] if terms.awaits_maker else ""
        return bool(await self._run("race_create", race, now_ms, *arguments, awaited))

    async def step(
        self, race: RaceId, step: Step, player: PlayerId, now_ms: int, other: PlayerId = ""
    ) -> str | None:
        """The name of the reason that it is refused for, or None."""
        games = (keys.game(GameRef.of_race(race, racer)) for racer in (player, other))
        refused: str | None = await self._redis.run(
            "race_step",
            (*keys.of_race(race), *games),
            *(self._times(now_ms), step, player, other, gamelog.EXPIRY),
        )
        if not refused and step not in ("watch", "wait"):
            await self.look_again(race, now_ms)
        return refused

    def append(
        self,
        ref: GameRef,
        cursor: Cursor,
        entry: str,
        now_ms: int,
        row: str,
        settled_ms: int | None,
    ) -> Awaitable[Outcome]:
        assert ref.race
        return self._redis.run(
            "race_append",
            (*keys.of_race(ref.race), cursor.key),
            self._times(now_ms),
            *(ref.racer, cursor.start, cursor.tail, entry, row, settled_ms or "+inf"),
        )

    def stake(self, race: RaceId, player: PlayerId, now_ms: int) -> Awaitable[str | None]:
        """The race's status, if the player has a game or the host's place to come back to."""
        return self._run("race_stake", race, now_ms, player)

    async def seat(self, race: RaceId, player: PlayerId, now_ms: int) -> tuple[Race, bool] | None:
        """The race, and whether the player is in it, without reading everyone's row."""
        flat, playing = await self._run("race_seat", race, now_ms, player)
        return (_race(race, pairs(flat)), bool(playing)) if flat else None

    async def snapshot(
        self, race: RaceId, now_ms: int, here: Sequence[PlayerId] = ()
    ) -> Snapshot | None:
        """Reading also notes a sign of life from the players who are `here`."""
        found = await self._run("race_snapshot", race, now_ms, *here)
        if found is None:
            return None
        flat, players, flat_rows, connected, outside, due_ms = found
        fields, rows = pairs(flat), pairs(flat_rows)
        return Snapshot(
            _race(race, fields),
            {player: Row.decode(rows[player]) if player in rows else Row() for player in players},
            set(connected),
            pairs(outside),
            json.loads(fields["tally"]),
            due_ms or None,
        )

    async def version(self, race: RaceId) -> int:
        return int(await self._redis.call("HGET", keys.of_race(race).race, "version") or 0)

    async def link_rematch(self, race: RaceId, rematch: RaceId) -> RaceId:
        """The race's one rematch: this one, unless another came first."""
        return str(await self._redis.run("race_rematch", [keys.of_race(race).race], rematch))

    async def quick_lobby(self, variant: str) -> RaceId:
        return str(await self._redis.call("GET", keys.quick_lobby(variant)) or "")

    async def replace_quick_lobby(self, variant: str, old: RaceId, new: RaceId) -> None:
        await self._redis.run("swap", [keys.quick_lobby(variant)], old, new)

    async def note_round_before(self, rematch: RaceId, race: RaceId) -> None:
        """By this a tally is worked out again when one of its winners is hidden."""
        await self._redis.run("update_hash", [keys.of_race(rematch).race], "round_before", race)

    def round_before(self, race: RaceId) -> Awaitable[RaceId | None]:
        return self._redis.call("HGET", keys.of_race(race).race, "round_before")

    async def look_again(self, race: RaceId, due_ms: int) -> None:
        """Have the settler see by then whether it has ended."""
        with suppress(StoreDown):  # what brought us here is stored, and an earlier entry stands
            await self._due.add("race", race, due_ms)

    async def mark_settled(self, race: RaceId) -> None:
        await self._redis.run("update_hash", [keys.of_race(race).race], "is_settled", 1)

    def _times(self, now_ms: int) -> str:
        """A race script's first argument: its present, the time that is sure, and the latest."""
        clock = self._clock
        return f"{now_ms} {clock.sure_ms() if clock.in_doubt else now_ms} {clock.latest_ms()}"

    def _run(self, script: str, race: RaceId, now_ms: int, *arguments: str) -> Awaitable[Any]:
        return self._redis.run(script, keys.of_race(race), self._times(now_ms), *arguments)


def _race(race: RaceId, fields: dict[str, Any]) -> Race:
    return Race(
        race,
        fields["variant"],
        fields["seed"],
        fields["difficulty"],
        int(fields["par"]) if fields["par"] else None,
        int(fields["seconds"]),
        fields["host"] or None,
        fields["status"],
        int(fields["version"]),
        int(fields["starts_ms"]) if "starts_ms" in fields else None,
        int(fields["round"]),
        fields.get("rematch"),
        fields.get("maker", fields["host"]) or None,
        "called_off" in fields,
        "is_settled" in fields,
    )
