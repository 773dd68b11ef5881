"""Ranks, the points that a rank is worth, and standings that add those up."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import repeat
from operator import attrgetter
from typing import Any, NamedTuple

from samedeal_server.ids import PlayerId


class Place(NamedTuple):
    rank: int
    points: float  # a whole number, except in a duel


_UNPLAYED, _POINTS = Place(0, 0), attrgetter("points")


def shared_ranks(
    results: Sequence[Hashable], first_rank: int = 1, offset: int = 0
) -> Iterator[int]:
    """Equal results share a rank: 1, 1, 3. `offset` results come before these."""
    rank = first_rank
    for index, result in enumerate(results):
        if index and result != results[index - 1]:
            rank = offset + index + 1
        yield rank


def ranks_of(results: Mapping[PlayerId, Any]) -> dict[PlayerId, int]:
    """In order. The highest result is first, and equal ones stay as they came."""
    order = sorted(results, key=results.__getitem__, reverse=True)
    return dict(zip(order, shared_ranks([results[player] for player in order]), strict=True))


def places_of(results: Mapping[PlayerId, Any]) -> dict[PlayerId, Place]:
    """On one deal, in order."""
    count = len(results)
    return {
        player: Place(rank, 100 * (count - rank + 1) // count)
        for player, rank in ranks_of(results).items()
    }


def standings_of(
    players: Sequence[PlayerId], deals: Sequence[Mapping[PlayerId, Place]], best_of: int
) -> dict[PlayerId, Place]:
    """In order, by the sum of each player's best deals."""
    # Maps, not loops: a large league has a hundred thousand places.
    columns = (map(_POINTS, map(places.get, players, repeat(_UNPLAYED))) for places in deals)
    rows = zip(players, *columns, strict=True)
    sums = {player: sum(sorted(points)[-best_of:]) for player, *points in rows}
    return {player: Place(rank, sums[player]) for player, rank in ranks_of(sums).items()}
