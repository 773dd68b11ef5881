"""Who is an admin: one session of a player, for a time, by a link that works once."""

from dataclasses import dataclass

from samedeal_server import limits
from samedeal_server.admin import messages
from samedeal_server.admin.store import AdminStore, Entry, Grant, Kind
from samedeal_server.ids import COMMAND_LINE, PlayerId, random_text
from samedeal_server.players import messages as player_messages
from samedeal_server.players.service.players import Players
from samedeal_server.players.store import PlayerStore
from samedeal_server.redis.clock import Clock, SiteClock, is_in_time
from samedeal_server.refusals import Reason, Refusal


@dataclass
class AdminLog:
    """Who changed what, and when. A deal is named by its commitment, and no code at all."""

    _store: AdminStore
    _player_store: PlayerStore
    _clock: Clock

    async def add(
        self, by: PlayerId, action: str, subject: object, before: str = "", after: str = ""
    ) -> None:
        entry = Entry(self._clock.now_ms(), by, action, str(subject), before, after)
        await self._store.log(entry)

    async def page(self, offset: int, count: int) -> list[messages.LogEntry]:
        """The latest first."""
        entries = await self._store.entries(offset, count)
        players = [entry.by for entry in entries if entry.by]
        players += [entry.subject for entry in entries if _is_about_a_player(entry)]
        shown = await self._player_store.shown(players)
        return [
            {
                "at_ms": entry.at_ms,
                "by": shown[entry.by] if entry.by else None,
                "action": entry.action,
                "subject": entry.subject,
                "player": shown[entry.subject] if _is_about_a_player(entry) else None,
                "before": entry.before,
                "after": entry.after,
            }
            for entry in entries
        ]


def _is_about_a_player(entry: Entry) -> bool:
    return entry.action.startswith(("player.", "admin.")) and bool(entry.subject)


@dataclass
class Admins:
    _store: AdminStore
    _clock: SiteClock
    _players: Players
    _log: AdminLog

    async def new_code(self, hours: int = limits.ADMIN_HOURS) -> str:
        code = random_text(24)
        await self.current("link")
        await self._store.grant(
            "link", code, Grant(self._clock.now_ms() + limits.ADMIN_LINK_MS, hours)
        )
        await self._log.add(COMMAND_LINE, "admin.link", "", after=f"{hours} hours")
        return code

    async def sign_in(
        self, code: str, session: player_messages.SignedIn | None
    ) -> player_messages.SignedIn:
        """A browser without a session gets a new player, however sign-up is set."""
        link, now_ms = await self._store.take("link", code.strip()), self._clock.now_ms()
        if link is None or not is_in_time(link.until_ms, limits.ADMIN_LINK_MS, now_ms):
            raise Refusal(Reason.bad_code)
        session = session or await self._players.admit(None)
        player = session["player"]["id"]
        await self.current("session")
        grant = Grant(now_ms + link.hours * limits.HOUR_MS, link.hours, player)
        await self._store.grant("session", session["token"], grant)
        await self._log.add(player, "admin.sign_in", player, after=f"{link.hours} hours")
        return session

    async def is_admin(self, token: str) -> bool:
        """Of a token that has been authenticated."""
        grant = await self._store.get("session", token)
        return grant is not None and is_in_time(
            grant.until_ms, grant.hours * limits.HOUR_MS, self._clock.now_ms()
        )

    async def sign_out(self, token: str) -> None:
        if grant := await self._store.take("session", token):
            await self._log.add(grant.player, "admin.sign_out", grant.player)

    async def current(self, kind: Kind) -> dict[str, Grant]:
        """Forgets those that are out of date."""
        grants = await self._store.grants(kind)
        for name in [name for name in grants if self._clock.sure_ms() >= grants[name].until_ms]:
            await self._store.forget(kind, name)
            del grants[name]
        return grants

    async def revoke(self, player: PlayerId | None) -> int:
        """One player's sessions, or every session and every unused link. Returns how many."""
        kinds: tuple[Kind, ...] = ("link", "session")
        count = 0
        for kind in kinds:
            for name, grant in (await self.current(kind)).items():
                if player is None or (player and grant.player == player):
                    count += await self._store.forget(kind, name)
                    await self._log.add(COMMAND_LINE, "admin.revoke", grant.player, before=kind)
        return count
