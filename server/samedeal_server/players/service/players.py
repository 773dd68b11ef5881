"""Players and their sessions. There are no passwords: a token, a recovery code, or a link."""

import secrets
from contextlib import suppress
from dataclasses import dataclass, field
from string import digits

from samedeal_server import limits, wire
from samedeal_server.ids import READABLE, PlayerId, digest, is_id, new_id, random_text
from samedeal_server.players import messages
from samedeal_server.players.service.names import clean_name
from samedeal_server.players.service.respellings import is_respelling
from samedeal_server.players.store import CodeStore, InvitationStore, Player, PlayerStore
from samedeal_server.redis.clock import SiteClock, is_in_time
from samedeal_server.refusals import Reason, Refusal


@dataclass
class Players:
    _store: PlayerStore
    _code_store: CodeStore
    _invitation_store: InvitationStore
    _clock: SiteClock
    _signup: wire.Signup
    _visit_period: int = 0
    _visitors: set[PlayerId] = field(default_factory=set)

    async def create(self, name: str | None, invite: str | None) -> messages.SignedIn:
        name = name if name is None else clean_name(name)
        if self._signup == "closed":
            raise Refusal(Reason.signup_closed)
        if self._signup == "invite" and not await self._use_invitation(invite or ""):
            raise Refusal(Reason.invite_needed)
        return await self.admit(name)

    async def admit(self, name: str | None) -> messages.SignedIn:
        """A new player, however sign-up is set."""
        player, shown = new_id(), name or f"Guest {random_text(4, digits)}"
        await self._store.create(player, shown, name is not None, self._clock.latest_ms())
        return await self._new_session(player, shown)

    async def authenticate(self, token: str) -> Player:
        player_id = token.partition(".")[0]
        known = is_id(player_id) and await self._store.has_session(player_id, token)
        player = await self._store.get(player_id) if known else None
        if player is None:
            raise Refusal(Reason.signed_out)
        if player.banned:
            raise Refusal(Reason.banned)
        with suppress(Refusal):  # a store that refuses writes can still show games
            await self.note_visit(player.id)
        return player

    async def site_id(self) -> str:
        return await self._store.site_id()

    async def note_visit(self, player: PlayerId) -> None:
        """Puts off a guest's expiry, at the cost of one write an hour."""
        if (period := self._clock.now_ms() // limits.SEEN_EVERY_MS) != self._visit_period:
            self._visit_period, self._visitors = period, set()
        if player not in self._visitors:
            await self._store.note_seen(player, self._clock.latest_ms())
            self._visitors.add(player)

    async def rename(self, player_id: PlayerId, name: str) -> str:
        name = clean_name(name)
        while player := await self._store.get(player_id):
            parts = (name, *name.split())
            is_barred = any(is_respelling(p, old) for p in parts for old in player.barred_names)
            if is_barred and name != player.imposed_name:
                raise Refusal(Reason.name_barred)
            if await self._store.rename(player, name):
                return name
        raise Refusal(Reason.signed_out)

    async def new_recovery_code(self, player: Player) -> str:
        code = random_text(20, READABLE)
        await self._code_store.put("recovery", code, player.id)
        await self._store.update(player.id, recovery=digest(code))
        await self._code_store.forget("recovery", player.recovery)
        return "-".join(code[start : start + 4] for start in range(0, len(code), 4))

    async def new_device_code(self, player: Player) -> str:
        code, until_ms = random_text(24), self._clock.now_ms() + limits.SIGN_IN_LINK_MS
        value = f"{player.id} {until_ms} {player.link_batch}"
        await self._code_store.put("device", code, value, limits.SIGN_IN_LINK_MS)
        return code

    async def sign_in(self, code: str) -> messages.SignedIn:
        player = await self._by_device_code(code) or await self._by_recovery_code(code)
        if player is None:
            raise Refusal(Reason.bad_code)
        if player.banned:
            raise Refusal(Reason.banned)
        session = await self._new_session(player.id, player.name)
        await self._store.announce_revoked(player.id, self._clock.now_ms())  # the oldest may end
        return session

    async def sign_out(self, token: str) -> None:
        """Does nothing with a token that is not this site's."""
        player = token.partition(".")[0]
        if is_id(player) and await self._store.end_session(player, token):
            await self._store.announce_revoked(player, self._clock.now_ms())

    async def sign_out_elsewhere(self, player: PlayerId, token: str) -> None:
        await self._store.end_device_links(player)
        await self._store.end_other_sessions(player, token)
        await self._store.announce_revoked(player, self._clock.now_ms())

    async def _new_session(self, player: PlayerId, name: str) -> messages.SignedIn:
        token = f"{player}.{secrets.token_urlsafe(24)}"
        await self._store.add_session(player, token, self._clock.now_ms())
        return {"player": {"id": player, "name": name}, "token": token}

    async def _use_invitation(self, code: str) -> bool:
        known = await self._code_store.get("invite", code)
        return bool(known) and await self._invitation_store.use(digest(code), self._clock.now_ms())

    async def _by_device_code(self, code: str) -> Player | None:
        found = await self._code_store.get("device", code.strip(), use_up=True)
        if not found:
            return None
        player_id, until_ms, *batch = found.split()
        player = await self._store.get(player_id)
        in_time = is_in_time(int(until_ms), limits.SIGN_IN_LINK_MS, self._clock.now_ms())
        return player if player and in_time and player.link_batch == "".join(batch) else None

    async def _by_recovery_code(self, typed: str) -> Player | None:
        code = "".join(filter(str.isalnum, typed)).upper()
        found = await self._code_store.get("recovery", code)
        player = await self._store.get(found) if found else None
        return player if player and player.recovery == digest(code) else None
