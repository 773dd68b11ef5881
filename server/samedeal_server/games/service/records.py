"""Games as others may see them."""

from dataclasses import dataclass

from pydantic_core import to_json

from samedeal_engine import Game, Record
from samedeal_server import limits, wire
from samedeal_server.games import messages
from samedeal_server.games.service.games import Games
from samedeal_server.games.service.held import StoredGame, replay
from samedeal_server.ids import PlayerId
from samedeal_server.players.store import PlayerStore
from samedeal_server.refusals import Reason, Refusal
from samedeal_server.workers.solver import Solver


def record_of(stored: StoredGame) -> Record:
    """With its seed, secret or not."""
    header, held = stored.header, replay(stored)
    actions = list(stored.actions())
    return Record(
        header.variant,
        header.seed,
        [action for action, _ in actions],
        held.game.position.score,
        [at_ms for _, at_ms in actions],
        header.ranked_until_ms,
        held.status == "expired",
    )


def replay_frame(game: Game, action: str | None, at_ms: int) -> messages.Frame:
    return {
        "action": action,
        "ms": at_ms,
        "score": game.position.score,
        "steps": game.steps,
        "frozen": game.ranked.frozen,
        "depth": len(game.line),
        "table": game.position.view(),
    }


def _replay_json(stored: StoredGame, player: wire.Player, seed: str | None, offset: int) -> bytes:
    """It replays no further than the page's last frame."""
    header, actions = stored.header, list(stored.actions())
    game = header.deal()
    frames = [replay_frame(game, None, 0)] if offset == 0 else []
    for action, at_ms in actions[: offset + limits.REPLAY_PAGE - 1]:
        game = game.act(action, at_ms)
        if game.seq >= offset:
            frames.append(replay_frame(game, action, at_ms))
    page: messages.Replay = {
        "game": stored.ref.id,
        "variant": header.variant,
        "player": player,
        "deal": stored.deal,
        "seed": seed,
        "ranked": header.ranked,
        "total": 1 + len(actions),
        "frames": frames,
    }
    return to_json(page)


@dataclass
class Records:
    """`asker` is the player or the address whose share of the solver a long game uses."""

    _players: PlayerStore
    _games: Games
    _solver: Solver

    async def record(self, stored: StoredGame, asker: str) -> Record:
        if not await self._games.public_seed(stored, asker):
            raise Refusal(Reason.seed_secret)
        return await self._solver.replay(asker, stored.length, record_of, stored)

    async def replay_json(
        self, stored: StoredGame, asker: str, viewer: PlayerId | None, offset: int
    ) -> bytes:
        """Frames hold only what the game showed, so its own player may have them at any time."""
        player, seed = stored.header.player, await self._games.public_seed(stored, asker)
        if not seed and (viewer != player or not stored.terms.allows_help):
            raise Refusal(Reason.seed_secret)
        shown = (await self._players.shown([player]))[player]
        return await self._solver.replay(
            asker, stored.length, _replay_json, stored, shown, seed, offset
        )
