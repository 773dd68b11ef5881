"""What an admin can do to a tournament."""

from dataclasses import dataclass

from samedeal_server import limits
from samedeal_server.admin.service.admins import AdminLog
from samedeal_server.ids import PlayerId
from samedeal_server.moderation import messages
from samedeal_server.tournaments.messages import TournamentChange
from samedeal_server.tournaments.service.organising import Organising
from samedeal_server.tournaments.service.tournaments import Tournaments
from samedeal_server.tournaments.store.lists import FEATURED, ListStore
from samedeal_server.tournaments.store.tournaments import Tournament, TournamentStore


@dataclass
class TournamentRulings:
    _store: TournamentStore
    _lists: ListStore
    _log: AdminLog
    _tournaments: Tournaments
    _organising: Organising

    async def apply(self, code: str, ruling: messages.TournamentRuling, by: PlayerId) -> None:
        tournament = await self._tournaments.get(code)
        if tournament.terms.duel:
            raise ValueError("That is a duel. Hide or ban its player, and give the points back.")
        if ruling.featured is not None:
            await self._feature(tournament, ruling.featured)
            while not await self._store.amend(tournament, featured="1" if ruling.featured else ""):
                tournament = await self._tournaments.get(code)
            action = "tournament.feature" if ruling.featured else "tournament.unfeature"
            await self._log.add(by, action, tournament.id)
        if ruling.name is not None:
            await self._organising.change(tournament, TournamentChange(name=ruling.name))
            await self._log.add(
                by, "tournament.rename", tournament.id, tournament.name, ruling.name
            )
        if ruling.cancel:
            await self._organising.cancel(tournament)
            await self._log.add(by, "tournament.cancel", tournament.id)

    async def _feature(self, tournament: Tournament, featured: bool) -> None:
        if not featured:
            return await self._lists.remove(FEATURED, tournament.id)
        self._tournaments.check_not_ended(tournament)
        if tournament.terms.group:
            raise ValueError("A group's tournament is for its members only.")
        others = set(await self._lists.under_way(FEATURED)) - {tournament.id}
        if len(others) >= limits.FEATURED_TOURNAMENTS:
            raise ValueError(f"The home page has room for {len(others)}; take one off first.")
        return await self._lists.add(FEATURED, tournament.id)
