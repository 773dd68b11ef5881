"""An admin who has seen a secret seed is left off the board of every daily that has it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from samedeal_engine import Record, commitment_of
from samedeal_server.admin.service.admins import AdminLog
from samedeal_server.batches import in_batches
from samedeal_server.boards.store.moderation import ModerationStore
from samedeal_server.dailies.service.dailies import Dailies
from samedeal_server.dailies.store.dailies import DailyStore
from samedeal_server.deals.store import Deal
from samedeal_server.games.service.records import replay_frame
from samedeal_server.ids import DailyId, PlayerId
from samedeal_server.schedule import messages


@dataclass
class Previews:
    _daily_store: DailyStore
    _moderation_store: ModerationStore
    _dailies: Dailies
    _log: AdminLog

    async def open(self, daily: DailyId, viewer: PlayerId, by: PlayerId) -> Deal:
        """The command line has no viewer, unless the operator names their player."""
        deal = (await self._dailies.scheduled(daily)).deal
        if await self._dailies.state(daily) != "closed":
            await self.note(viewer, [deal.seed])
            await self._log.add(by, "daily.preview", daily, after=commitment_of(deal.seed))
        return deal

    async def note(self, viewer: PlayerId, seeds: Iterable[str]) -> None:
        """Call this before the seeds are shown. It also holds for any day that gets them later."""
        if viewer:
            await in_batches(lambda seed: self._note(viewer, seed), set(seeds))

    async def _note(self, viewer: PlayerId, seed: str) -> None:
        await self._moderation_store.add_viewer(seed, viewer)
        for daily in await self._daily_store.holders(seed):
            if await self._dailies.state(daily) != "closed":
                await self._moderation_store.bar_viewers(daily, seed)


def solution_of(variant: str, deal: Deal) -> messages.Preview:
    line = deal.line.split()
    actions: Sequence[str | None] = [None, *line]
    return {
        "seed": deal.seed,
        "difficulty": deal.difficulty,
        "par": deal.par,
        "skill": deal.skill,
        "fair": deal.fair,
        "frames": [
            replay_frame(step, actions[step.seq], 0)
            for step in Record(variant, deal.seed, line).steps()
        ],
    }
