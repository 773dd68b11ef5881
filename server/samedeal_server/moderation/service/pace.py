"""Results faster than a person can play. A flag asks for a look, and changes nothing."""

import datetime as dt
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from statistics import median_low

from samedeal_engine import VARIANTS
from samedeal_server import limits
from samedeal_server.boards.store.boards import BoardStore, unpack
from samedeal_server.games.store import gamelog
from samedeal_server.ids import DailyId, GameRef
from samedeal_server.moderation import messages
from samedeal_server.moderation.store import EvidenceStore
from samedeal_server.players.store import PlayerStore
from samedeal_server.workers.scheduler import Scheduler

_BATCH = 200


def move_ms(log: str) -> int | None:
    """The median time of the moves that take thought, up to the ranked result; None if few do."""
    header, entries = gamelog.split(log)
    game, variant = header.deal(), VARIANTS[header.variant]
    times, counted, last_ms = [], 0, 0
    for action, at_ms in gamelog.decode(header.variant, entries):
        before, game = game, game.act(action, at_ms)
        if len(game.line) > len(before.line) and variant.takes_thought(before.position, action):
            times.append(at_ms - last_ms)
        if game.ranked.score > before.ranked.score:
            counted = len(times)
        last_ms = at_ms
    return median_low(times[:counted]) if counted >= limits.PACED_MOVES else None


def too_fast(logs: Sequence[str]) -> dict[int, int]:
    """Each such game's index, with its pace. This runs in a worker."""
    found = {}
    for index, log in enumerate(logs):
        with suppress(ValueError, TypeError, IndexError):  # a damaged game is an audit's to name
            if (ms := move_ms(log)) is not None and ms < limits.HUMAN_MOVE_MS:
                found[index] = ms
    return found


@dataclass
class Pace:
    _board_store: BoardStore
    _evidence: EvidenceStore
    _player_store: PlayerStore
    _scheduler: Scheduler
    _variants: Sequence[str]

    async def flagged(self, date: dt.date) -> list[messages.Flagged]:
        """Among the top rows of that day's boards."""
        found = []
        for daily in (DailyId(variant, date) for variant in self._variants):
            rows = (await self._board_store.slice(daily, "day", 0, limits.PACED_ROWS)).rows
            for start in range(0, len(rows), _BATCH):
                found += await self._among(daily, rows[start : start + _BATCH])
        return found

    async def _among(self, daily: DailyId, rows: list[tuple[str, int]]) -> list[messages.Flagged]:
        evidence = await self._evidence.read(daily, [player for player, _ in rows])
        paces = await self._scheduler.for_operator(too_fast, [one.log or "" for one in evidence])
        shown = await self._player_store.shown(rows[index][0] for index in paces)
        return [
            {
                "player": shown[player],
                "game": GameRef.of_daily(daily, player).id,
                "variant": daily.variant,
                "score": unpack(result).score,
                "ms": unpack(result).ms,
                "move_ms": paces[index],
            }
            for index, (player, result) in enumerate(rows)
            if index in paces
        ]
