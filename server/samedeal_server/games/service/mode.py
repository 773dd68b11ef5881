"""How the kinds of game differ. Each feature that has games supplies its mode."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import ClassVar

from samedeal_engine.game import Status
from samedeal_server.games import messages
from samedeal_server.games.service.held import HeldGame, StoredGame, Terms, replay
from samedeal_server.games.store.gamelog import Header
from samedeal_server.games.store.games import GameStore, Outcome
from samedeal_server.ids import GameRef
from samedeal_server.workers.solver import Solver


@dataclass
class Mode(ABC):
    """What a mode does not override is as in a game that counts for nothing."""

    _game_store: GameStore

    ENDS_ON_RETRY: ClassVar[bool] = True  # since the new game shows the seed

    @abstractmethod
    async def public_seed(self, stored: StoredGame, asker: str) -> str | None:
        """The seed, once anyone may know it. Records, replays and ghosts all go by this."""

    async def terms(self, ref: GameRef) -> tuple[Terms, Header | None]:
        """With the header of a game whose log has none."""
        return Terms(), None

    def append(self, before: HeldGame, after: HeldGame, entry: str) -> Awaitable[Outcome]:
        """Store an action, in one script with all that it changes."""
        return self._game_store.append(before.cursor, entry)

    async def note(self, held: HeldGame, status: Status) -> None:  # noqa: B027
        """What follows from how a game stands. It is told again each time that it is read."""

    def ranks_by(self, header: Header) -> messages.TieBreak | None:
        return None

    async def winning_line(self, ref: GameRef) -> tuple[str, ...] | None:
        """For hints to follow, if the mode has one at hand."""
        return None

    async def listed(self, held: HeldGame, game: messages.MyGame) -> messages.MyGame | None:
        """Its row in the player's list, with what the mode can add. None takes it off."""
        return game


@dataclass
class SoloMode(Mode):
    _solver: Solver
    _is_in_play: Callable[[str], Awaitable[bool]]  # whether a ranked deal has that seed now

    async def public_seed(self, stored: StoredGame, asker: str) -> str | None:
        header = stored.header
        if header.secret:
            is_public = await self._solver.replay(asker, stored.length, _is_over, stored)
        else:
            is_public = not await self._is_in_play(header.seed)
        return header.seed if is_public else None

    async def listed(self, held: HeldGame, game: messages.MyGame) -> messages.MyGame:
        """A seed that is no secret is one that its player brought."""
        return game if held.header.secret else game | {"seed": held.header.seed}


def _is_over(stored: StoredGame) -> bool:
    return replay(stored).game.over
