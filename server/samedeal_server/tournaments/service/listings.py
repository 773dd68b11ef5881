"""Lists of tournaments, for the home page, a group's page and a profile."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from samedeal_server import limits
from samedeal_server.batches import in_batches
from samedeal_server.groups.service import Groups
from samedeal_server.groups.store import GroupStore
from samedeal_server.ids import GameId, PlayerId, TournamentId
from samedeal_server.players.store import PlayerStore
from samedeal_server.redis.clock import Clock
from samedeal_server.redis.failures import StoreDown
from samedeal_server.tournaments import messages
from samedeal_server.tournaments.service.tables import Tables
from samedeal_server.tournaments.service.tournaments import Tournaments, is_eligible, organises
from samedeal_server.tournaments.service.views import outline, played_round, round_message
from samedeal_server.tournaments.store.lists import FEATURED, List, ListStore
from samedeal_server.tournaments.store.places import Outcome, PlaceStore, outcome_of
from samedeal_server.tournaments.store.rounds import RoundStore
from samedeal_server.tournaments.store.tournaments import Tournament, TournamentStore

_AT_ONCE = 10


@dataclass
class Listings:
    _store: TournamentStore
    _lists: ListStore
    _places: PlaceStore
    _rounds: RoundStore
    _group_store: GroupStore
    _player_store: PlayerStore
    _clock: Clock
    _groups: Groups
    _tournaments: Tournaments
    _tables: Tables

    async def page(
        self, player: PlayerId | None, query: messages.TournamentsPage
    ) -> messages.Tournaments:
        lists = [List.of_player(player)] if player else []
        if query.group:
            lists = [List.of_group((await self._groups.of_member(player or "", query.group)).id)]
        since_ms, size = self._clock.now_ms() - limits.RECENT_MS, limits.TOURNAMENTS_PAGE
        if query.past:
            ids = await self._lists.ended(lists[0], query.offset, size + 1) if lists else []
            found, more = await self._find(ids[:size]), len(ids) > size
        else:
            lists += [] if query.group else [FEATURED]
            if player and not query.group:
                lists += [List.of_group(g.id) for g in await self._group_store.of_player(player)]
            listed = await asyncio.gather(*(self._lists.since(one, since_ms) for one in lists))
            every = await self._find(list(set().union(*listed)))
            every = sorted((t for t in every if t.ends_ms > since_ms), key=_urgency)
            found, more = every[query.offset :][:size], len(every) > query.offset + size
        shown = await asyncio.gather(*(self._listed(t, player) for t in found))
        return {"tournaments": shown, "next": query.offset + size if more else None}

    async def past(self, player: PlayerId, most: int) -> list[messages.PastTournament]:
        """The latest first; all of them if `most` is -1."""
        past = list[messages.PastTournament]()
        for found in await self._find(await self._lists.ended(List.of_player(player), 0, most)):
            if place := _final_place(await self.outcome(found, player)):
                past.append(
                    {"tournament": found.id, "name": found.name, "ends_ms": found.ends_ms, **place}
                )
        return past

    async def everything_of(self, player: PlayerId) -> tuple[list[object], list[GameId]]:
        """Each tournament and duel that they made or entered, and their games in those."""
        lists = (List.of_player(player), List.of_duellist(player))
        found = await self._find([id for one in lists for id in await self._lists.since(one, 0)])
        listed = [await self._listed(tournament, player) for tournament in found]
        games = (game for one in listed if one["you"] for game in one["you"]["games"] if game)
        return list(listed), [game["game"] for game in games]

    async def outcome(self, tournament: Tournament, player: PlayerId | None) -> Outcome:
        if tournament.cancelled or tournament.terms.duel or not tournament.has_ended:
            return outcome_of({}, player)
        if known := await self._places.get(tournament, player):
            return known
        places = (await self._tables.of(tournament)).final_places
        with suppress(StoreDown):  # a store that refuses writes can still show it
            await self._places.put(tournament, places)
        return outcome_of(places, player)

    async def _find(self, ids: Sequence[TournamentId]) -> list[Tournament]:
        return list(
            filter(None, (await in_batches(self._tournaments.find, ids, _AT_ONCE)).values())
        )

    async def _listed(
        self, tournament: Tournament, player: PlayerId | None
    ) -> messages.ListedTournament:
        now_ms, organiser = self._clock.now_ms(), tournament.terms.organiser
        group, entrants, outcome = await asyncio.gather(
            self._tournaments.group_of(tournament),
            self._store.count_entrants(tournament.id),
            self.outcome(tournament, player),
        )
        named = await self._player_store.shown([organiser, *outcome.champions])
        you: messages.You | None = None
        if player:
            entry = await self._store.entry(tournament.id, player)
            rows = await self._rounds.rows_of(player, tournament.rounds)
            you = {
                "entered": entry == "entered",
                "eligible": is_eligible(player, tournament, group),
                "organises": organises(player, tournament, group),
                "removed": entry == "removed",
                "games": [
                    row and played_round(round, player, row, now_ms)
                    for round, row in zip(tournament.rounds, rows, strict=True)
                ],
            }
        return {
            **outline(tournament, named[organiser], group, entrants, now_ms),
            "rounds": [round_message(round, now_ms) for round in tournament.rounds],
            "you": you,
            "champions": [named[champion] for champion in outcome.champions],
            "place": _final_place(outcome),
        }


def _urgency(tournament: Tournament) -> tuple[bool, int, str]:
    """Those that end soonest, then those that ended last."""
    sign = -1 if tournament.has_ended else 1
    return tournament.has_ended, sign * tournament.ends_ms, tournament.id


def _final_place(outcome: Outcome) -> messages.FinalPlace | None:
    if outcome.place is None:
        return None
    return {"rank": outcome.place.rank, "points": outcome.place.points, "players": outcome.players}
