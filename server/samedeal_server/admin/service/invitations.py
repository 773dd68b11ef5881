"""Invitations, for a site whose sign-up needs one. A code is shown once, and stored as a digest."""

from dataclasses import dataclass

from samedeal_server import limits
from samedeal_server.admin import messages
from samedeal_server.admin.service.admins import AdminLog
from samedeal_server.ids import PlayerId, digest, random_text
from samedeal_server.players.service.names import clean_name
from samedeal_server.players.store import CodeStore, InvitationStore, InvitationTerms
from samedeal_server.redis.clock import Clock
from samedeal_server.refusals import Reason, Refusal

_ID_DIGITS = 10  # of the digest


@dataclass
class Invitations:
    _store: InvitationStore
    _code_store: CodeStore
    _clock: Clock
    _log: AdminLog

    async def make(
        self, asked: messages.NewInvitation, by: PlayerId
    ) -> tuple[str, messages.Invitation]:
        """Its code, and how it is listed."""
        note = _clean_note(asked.note)
        if len(await self._store.with_uses()) >= limits.INVITATIONS:
            problem = f"A site keeps at most {limits.INVITATIONS} invitations; revoke some."
            raise Refusal(Reason.declined, problem=problem)
        code, now_ms = random_text(20), self._clock.now_ms()
        until_ms = now_ms + asked.days * limits.DAY_MS if asked.days else None
        terms = InvitationTerms(note, now_ms, asked.uses, until_ms)
        await self._store.add(digest(code), terms)
        await self._code_store.put("invite", code, "1")
        made = self._shown(digest(code), terms, 0)
        after = f"uses: {asked.uses or 'any'}, days: {asked.days or 'any'}"
        await self._log.add(by, "invitation.make", made["id"], after=after)
        return code, made

    async def listed(self) -> list[messages.Invitation]:
        """The latest first."""
        found = (self._shown(name, *one) for name, one in (await self._store.with_uses()).items())
        return sorted(found, key=lambda invitation: -invitation["made_ms"])

    async def revoke(self, invitation: str, by: PlayerId) -> None:
        """Those who have used it stay."""
        for name, (_, uses) in (await self._store.with_uses()).items():
            if name[:_ID_DIGITS] == invitation:
                await self._code_store.forget("invite", name)
                await self._store.forget(name)
                return await self._log.add(by, "invitation.revoke", invitation, f"used: {uses}")
        raise Refusal(Reason.bad_invite)

    def _shown(self, name: str, terms: InvitationTerms, uses: int) -> messages.Invitation:
        note, made_ms, most_uses, until_ms = terms
        state: messages.InvitationState = "valid"
        if most_uses is not None and uses >= most_uses:
            state = "spent"
        elif until_ms is not None and self._clock.now_ms() >= until_ms:
            state = "expired"
        return {
            "id": name[:_ID_DIGITS],
            "note": note,
            "made_ms": made_ms,
            "uses": uses,
            "most_uses": most_uses,
            "until_ms": until_ms,
            "valid": state == "valid",
            "state": state,
        }


def _clean_note(note: str) -> str:
    try:
        return clean_name(note) if note.strip() else ""
    except Refusal:
        problem = f"A note has at most {limits.NAME_CHARACTERS} characters, all of them visible."
        raise Refusal(Reason.malformed, problem=problem) from None
