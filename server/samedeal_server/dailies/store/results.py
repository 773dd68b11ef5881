"""Each player's results in the dailies, with totals that spare a request the whole history.

A result lies on its day's board, in another slot than the player. So a daily is first noted as
unsettled, and read from that board. Once the day is closed, the result is copied here and added
to the totals. A crash in between loses nothing, and the totals can be worked out again.
"""

import asyncio
import datetime as dt
import json
from collections import Counter
from collections.abc import Awaitable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from samedeal_server.boards.store.boards import unpack
from samedeal_server.ids import DailyId, PlayerId
from samedeal_server.redis import keys
from samedeal_server.redis.connection import RedisConnection, pairs, whole

_AT_ONCE = 200
_MOST_UNSETTLED = 16  # two days of every variant, and then some


class DayResult(NamedTuple):
    score: int | None  # None if the player has no ranked game
    won: bool  # before the day closed
    solved: bool  # at any time


class Totals(NamedTuple):
    counts: Counter[str]  # "VARIANT played", "VARIANT won" and "VARIANT best_score"
    streak_days: dict[dt.date, int]  # from each date on, a bit for every day that was won


@dataclass
class ResultStore:
    _redis: RedisConnection

    async def add(self, player: PlayerId, daily: DailyId) -> None:
        """Before its game is made."""
        if await self._run("result_add", player, str(daily)) > _MOST_UNSETTLED:
            await self.totals(player)

    async def add_solved(self, player: PlayerId, daily: DailyId) -> None:
        await self._run("result_solved", player, str(daily))

    async def dailies(self, player: PlayerId) -> list[DailyId]:
        found = await self._redis.call("HKEYS", keys.of_player(player).dailies)
        return sorted(map(DailyId.parse, found))

    async def of_all(self, player: PlayerId) -> dict[DailyId, DayResult]:
        dailies, results = await self.dailies(player), dict[DailyId, DayResult]()
        for start in range(0, len(dailies), _AT_ONCE):
            results |= await self.of(player, dailies[start : start + _AT_ONCE])
        return results

    async def of(self, player: PlayerId, dailies: Sequence[DailyId]) -> dict[DailyId, DayResult]:
        """Of those that the player has started."""
        if not dailies:
            return {}
        names, fields = keys.of_player(player), list(map(str, dailies))
        texts, solved = await asyncio.gather(
            self._redis.call("HMGET", names.dailies, *fields),
            self._redis.call("SMISMEMBER", names.solved, *fields),
        )
        unsettled = [daily for daily, text in zip(dailies, texts, strict=True) if text == ""]
        read, results = await self._read(player, unsettled), {}
        for daily, text, is_solved in zip(dailies, texts, solved, strict=True):
            if text is not None:
                score, won = json.loads(text) if text else read[daily]
                results[daily] = DayResult(score, won, won or bool(is_solved))
        return results

    async def totals(self, player: PlayerId) -> Totals:
        flat, unsettled = await self._run("result_totals", player)
        totals = Totals(Counter(), {})
        for field, number in pairs(flat).items():
            if " " in field:
                totals.counts[field] = int(number)
            else:
                totals.streak_days[dt.date.fromisoformat(f"{field}-01")] = int(number)
        for start in range(0, len(unsettled), _AT_ONCE):
            some = list(map(DailyId.parse, unsettled[start : start + _AT_ONCE]))
            for (variant, date), (score, won) in (await self._read(player, some)).items():
                best = f"{variant} best_score"
                totals.counts[best] = max(totals.counts[best], score or 0)
                totals.streak_days[date] = totals.streak_days.get(date, 0) | won
        return totals

    async def rebuild(self, player: PlayerId) -> None:
        if await self._run("result_rebuild", player):
            await self.totals(player)

    async def _read(
        self, player: PlayerId, dailies: Sequence[DailyId]
    ) -> dict[DailyId, tuple[int | None, bool]]:
        """From the boards. Those that are final are settled."""
        calls = [self._redis.run("daily_result", keys.of_daily(d)[:4], player) for d in dailies]
        results, final = {}, list[str]()
        for daily, (value, won, closed) in zip(dailies, await asyncio.gather(*calls), strict=True):
            results[daily] = (unpack(whole(value)).score if value else None, bool(won))
            if closed:
                final += [str(daily), json.dumps(results[daily])]
        if final:
            await self._run("result_settle", player, *final)
        return results

    def _run(self, script: str, player: PlayerId, *arguments: str) -> Awaitable[Any]:
        names = keys.of_player(player)
        used = (names.dailies, names.solved, names.unsettled, names.totals)
        return self._redis.run(script, used, *arguments)
