"""A race as everyone sees it. The tally derives from final standings, so it counts a race once."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass

from samedeal_engine import commitment_of
from samedeal_server import limits, places, wire
from samedeal_server.ids import GameRef, PlayerId
from samedeal_server.races import messages
from samedeal_server.races.store.races import Snapshot, Tally

Named = Mapping[PlayerId, wire.Player]


def without(snapshot: Snapshot, hidden: Set[PlayerId]) -> Snapshot:
    """The race as if those players had not been in it."""
    return snapshot._replace(
        rows={p: row for p, row in snapshot.rows.items() if p not in hidden},
        earlier_tally={p: sums for p, sums in snapshot.earlier_tally.items() if p not in hidden},
    )


def tally_without(rounds: Sequence[Snapshot], hidden: Set[PlayerId]) -> Tally:
    """Of these rounds, the earliest first. A hidden winner's win goes to the next player."""
    tally = rounds[0].earlier_tally
    for snapshot in rounds:
        tally = tally_of(without(snapshot._replace(earlier_tally=tally), hidden))
    return tally


def ranks_of(snapshot: Snapshot) -> dict[PlayerId, int]:
    """In order: by score, then by time."""
    return places.ranks_of({player: (row.score, -row.ms) for player, row in snapshot.rows.items()})


def tally_of(snapshot: Snapshot) -> Tally:
    """Of a race that is over, best first. Nobody wins with no points."""
    tally = dict(snapshot.earlier_tally)
    for player, rank in ranks_of(snapshot).items():
        (wins, total), score = tally.get(player, (0, 0)), snapshot.rows[player].score
        tally[player] = (wins + (rank == 1 and score > 0), total + score)
    best_first = sorted(tally.items(), key=lambda entry: tuple(entry[1]), reverse=True)
    return dict(best_first[: 2 * limits.RACE_PLAYERS])


def race_message(snapshot: Snapshot, players: Named, now_ms: int) -> messages.Race:
    race = snapshot.race
    assert race.status != "abandoned"
    over = race.status == "over"
    next_ms = race.ends_ms if race.status == "running" else race.starts_ms
    removed = snapshot.removed
    standings: list[messages.Standing] = []
    for player, rank in ranks_of(snapshot).items():
        row = snapshot.rows[player]
        stopped = row.status in ("playing", "stuck") and (over or player in removed)
        standings.append(
            {
                "rank": rank,
                "player": players[player],
                "game": GameRef.of_race(race.id, player).id,
                "score": row.score,
                "ms": row.ms,
                "won": row.status == "won",
                "status": "expired" if stopped else row.status,
                "progress": row.progress,
                "connected": player in snapshot.connected,
                "removed": player in removed,
            }
        )
    return {
        "type": "race",
        "race": race.id,
        "variant": race.variant,
        "host": race.host,
        "status": race.status,
        "ms_left": 0 if over else next_ms and max(0, next_ms - now_ms),
        "commitment": commitment_of(race.seed),
        "seed": race.public_seed,
        "standings": standings,
        "players": len(standings),
        "seconds": race.seconds,
        "difficulty": race.difficulty,
        "round": race.round,
        "tally": [
            {
                "player": players[player],
                "wins": wins,
                "score": score,
                "removed": player in removed,
            }
            for player, (wins, score) in (tally_of(snapshot) if over else {}).items()
        ],
        "rematch": race.rematch,
        "hidden": 0,
        "you": [],
        "removed": [],
    }


def removed_without_a_row(snapshot: Snapshot) -> list[PlayerId]:
    return sorted(snapshot.removed - snapshot.rows.keys())[: limits.PUSHED_STANDINGS]


@dataclass
class RaceViews:
    """A hidden racer is sent their own row, since a page takes its absence for a removal."""

    _snapshot: Snapshot
    _rounds_before: Sequence[Snapshot]
    hidden: frozenset[PlayerId]
    _players: Named
    _now_ms: int

    def __post_init__(self) -> None:
        snapshot, hidden = self._snapshot, self.hidden
        self._kept_out = [p for p in removed_without_a_row(snapshot) if p not in hidden]
        self.public = self._without(hidden)
        self.told_more = {*hidden, *snapshot.outside}
        """Those whose view is not the public one."""
        if self._kept_out and snapshot.race.host:
            self.told_more.add(snapshot.race.host)

    def seen_by(self, player: PlayerId | None) -> messages.Race:
        if player is None or player not in self.told_more:
            return self.public
        race = self._without(self.hidden - {player}) if player in self.hidden else self.public
        marks: list[messages.Mark] = ["hidden"] if player in self.hidden else []
        if why := self._snapshot.outside.get(player):
            marks.append("removed" if why == "removed" else "waiting")
        kept_out = self._kept_out if player == race["host"] else []
        return race | {"you": marks, "removed": [self._players[p] for p in kept_out]}

    def _without(self, hidden: Set[PlayerId]) -> messages.Race:
        shown = without(self._snapshot, hidden)
        if self._rounds_before:
            shown = shown._replace(earlier_tally=tally_without(self._rounds_before, hidden))
        race = race_message(shown, self._players, self._now_ms)
        return race | {"hidden": len(self.hidden & self._snapshot.rows.keys())}
