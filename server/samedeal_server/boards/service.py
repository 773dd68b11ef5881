"""Leaderboards: a day's or a week's, of everyone or of a group."""

import asyncio
from collections.abc import Awaitable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from samedeal_server import limits
from samedeal_server.boards import messages
from samedeal_server.boards.messages import Period
from samedeal_server.boards.store.boards import BoardStore, DayFacts, Slice, Standing, unpack
from samedeal_server.boards.store.moderation import ModerationStore
from samedeal_server.groups.store import GroupStore
from samedeal_server.ids import DailyId, GameRef, PlayerId
from samedeal_server.places import shared_ranks
from samedeal_server.players.store import PlayerStore
from samedeal_server.refusals import Reason, Refusal

_MOST_BUCKETS = 15


def placing_of(standing: Standing) -> messages.Placing:
    better, worse, players = standing
    percentile = 100 * worse // (players - 1) if players > 1 else 100
    return {"rank": better + 1, "players": players, "percentile": percentile}


class BoardQuery(NamedTuple):
    daily: DailyId
    period: Period = "day"
    group: str | None = None
    around: PlayerId = ""  # instead of from the offset
    offset: int = 0
    limit: int = 20


@dataclass
class Boards:
    _store: BoardStore
    _group_store: GroupStore
    _moderation_store: ModerationStore
    _player_store: PlayerStore

    async def page(self, query: BoardQuery, most_rows: int = limits.BOARD_PAGE) -> messages.Board:
        daily, period, group, around, offset, limit = query
        limit = min(limit, most_rows)
        members = await self.members(group) if group else None
        if members:
            found = await self._among(query._replace(limit=limit), members)
        else:
            found = await self._store.slice(daily, period, offset, limit, around)
        shown = [*found.leader, *found.rows]
        players = [player for player, _ in shown]
        named, facts = await asyncio.gather(
            self._player_store.shown(players), self._store.day_facts(daily, players)
        )
        ranks = shared_ranks([value for _, value in found.rows], found.first_rank, found.offset)
        weekly: list[messages.WeekEntry] = [
            {"rank": rank, "player": named[player], "score": value}
            for rank, (player, value) in zip([1, *ranks], shown, strict=False)
        ]
        rows = weekly if period == "week" else [_of_day(daily, row, facts) for row in weekly]
        hidden = 0 if period == "week" or facts.void else facts.hidden_rows
        if hidden and members:
            hidden = await self._store.count_hidden(daily, members)
        return {
            "type": "board",
            "variant": daily.variant,
            "date": str(daily.date),
            "period": period,
            "group": group,
            "around": bool(around),
            "total": found.total,
            "offset": found.offset,
            "entries": rows[1:],
            "leader": rows[0] if rows else None,
            "hidden": hidden,
            "void": period == "day" and facts.void,
        }

    async def scores(self, daily: DailyId, player: PlayerId | None) -> messages.Scores:
        store = self._store
        standing = await store.standing(daily, player) if player else None
        hidden = standing == "hidden"
        top = await store.slice(daily, "day", 0, 1)
        middle = await store.slice(daily, "day", max(top.total - 1, 0) // 2, 2 - top.total % 2)
        if not top.rows or not middle.rows:
            return {"total": 0, "median": None, "buckets": [], "mine": None, "hidden": hidden}
        best = unpack(top.rows[0][1]).score
        width = 5 * (best // (5 * _MOST_BUCKETS) + 1)
        bounds = [range(low, min(low + width, best + 1)) for low in range(0, best + 1, width)]
        counts = await store.count_scores(daily, bounds)
        return {
            "total": top.total,
            "median": sum(unpack(value).score for _, value in middle.rows) // len(middle.rows),
            "buckets": [
                {"low": scores[0], "high": scores[-1], "count": count}
                for scores, count in zip(bounds, counts, strict=True)
            ],
            "mine": placing_of(standing) if isinstance(standing, Standing) else None,
            "hidden": hidden,
        }

    async def results(self, daily: DailyId, players: Sequence[PlayerId]) -> dict[PlayerId, int]:
        """Those of theirs that count, packed, so that the higher is the better."""
        found = await self._store.values(daily, "day", players) if players else {}
        # A void day's rows leave its board only some at a time.
        return {} if found and await self._moderation_store.is_void(daily) else found

    def version(self, daily: DailyId) -> Awaitable[int]:
        """It changes with any result of that variant's week."""
        return self._store.version(daily)

    async def members(self, group_id: str) -> list[PlayerId]:
        group = await self._group_store.get(group_id)
        if group is None or not group.members:
            raise Refusal(Reason.no_group)
        return group.members

    async def _among(self, query: BoardQuery, members: Sequence[PlayerId]) -> Slice:
        values = await self._store.values(query.daily, query.period, members)
        rows = sorted(values.items(), key=lambda row: row[1], reverse=True)
        offset = query.offset
        if query.around:
            index = next((n for n, row in enumerate(rows) if row[0] == query.around), 0)
            offset = max(0, min(index - query.limit // 2, len(rows) - query.limit))
        page = rows[offset : offset + query.limit]
        better = sum(value > page[0][1] for _, value in rows) if page else 0
        return Slice(len(rows), offset, better + 1, page, rows[:1])


def _of_day(daily: DailyId, row: messages.WeekEntry, facts: DayFacts) -> messages.DayEntry:
    player, result = row["player"], unpack(row["score"])
    return {
        "rank": row["rank"],
        "player": player,
        "game": GameRef.of_daily(daily, player["id"]).id,
        "score": result.score,
        "actions": facts.actions.get(player["id"], result.moves),
        "steps": result.moves if facts.by_steps else None,
        "ms": result.ms,
        "won": facts.wins[player["id"]] in ("game", "helped"),
        "helped": facts.wins[player["id"]] == "helped",
    }
