"""Rivals to play a solo game against: another game of its deal, or a bot."""

import json
from dataclasses import dataclass

from samedeal_engine import Game
from samedeal_server import limits
from samedeal_server.games import messages
from samedeal_server.games.service.games import Games
from samedeal_server.games.service.held import HeldGame, StoredGame
from samedeal_server.games.service.pacing import BotGame, bot_game, pace_ms
from samedeal_server.games.store.coaching import CoachStore
from samedeal_server.games.store.gamelog import BOT, Ghost, Header
from samedeal_server.ids import GameId, PlayerId
from samedeal_server.players.store import PlayerStore
from samedeal_server.refusals import Reason, Refusal
from samedeal_server.wire import Level
from samedeal_server.workers.scheduler import Priority
from samedeal_server.workers.solver import Solver


def ghost_of(stored: StoredGame) -> Ghost:
    """Time away is cut out, and the moves that a retry began with are spread out."""
    header, track, clock_ms, last_ms = stored.header, [], 0, 0
    game = Game.start(header.variant, header.seed)
    for action, at_ms in stored.actions():
        if header.retry and at_ms == 0:
            clock_ms += pace_ms(game.seq)
        clock_ms, last_ms = clock_ms + min(at_ms - last_ms, limits.GHOST_MOVE_MS), at_ms
        before, game = game, game.act(action, clock_ms)
        if game.best_score > before.best_score:
            track.append((clock_ms, game.best_score))
    return Ghost(stored.ref.id, header.player, game.best_steps, game.ending == "won", track)


def unplayed_bot(level: Level) -> Ghost:
    """It plays when its ghost is asked for, so that no start waits for it."""
    return Ghost(BOT, None, 0, False, [], level)


def _ghost_of_bot(played: BotGame, level: Level) -> Ghost:
    track, best = [], 0
    for ms, score in played.scores:
        if score > best:
            track.append((ms, best := score))
    return Ghost(BOT, None, played.steps, played.won, track, level)


@dataclass
class Ghosts:
    _store: CoachStore
    _players: PlayerStore
    _games: Games
    _solver: Solver

    async def challenge(self, player: PlayerId, game: GameId) -> Header:
        """The deal of a public game, with that game as its ghost."""
        stored = await self._games.read(game)
        if not await self._games.public_seed(stored, player):
            raise Refusal(Reason.seed_secret)
        ghost = await self._solver.replay(player, stored.length, ghost_of, stored)
        rival = stored.header
        return Header(
            player, rival.variant, rival.seed, 0, rival.difficulty, rival.par, ghost=ghost
        )

    async def message(self, game: GameId, header: Header) -> messages.Ghost:
        if (ghost := header.ghost) is None:
            raise Refusal(Reason.malformed, problem="This game has no ghost.")
        if ghost.level and not ghost.track:
            ghost = _ghost_of_bot(await self._bot_game(header, ghost.level), ghost.level)
        player = (await self._players.shown([ghost.player]))[ghost.player] if ghost.player else None
        ms, score = ghost.track[-1] if ghost.track else (0, 0)
        return {
            "type": "ghost",
            "game": game,
            "player": player,
            "level": ghost.level,
            "track": [{"ms": ms, "score": score} for ms, score in ghost.track],
            "score": score,
            "steps": ghost.steps,
            "ms": ms,
            "won": ghost.won,
        }

    async def bot(self, held: HeldGame, level: Level) -> messages.Bot:
        """On any solo game's deal, move by move."""
        if held.deal["mode"] != "solo":
            raise Refusal(Reason.solo_only)
        played = await self._bot_game(held.header, level)
        steps: list[messages.BotStep] = [{"ms": ms, "score": score} for ms, score in played.scores]
        return {"type": "bot", "game": held.ref.id, "steps": steps, "won": played.won}

    async def _bot_game(self, header: Header, level: Level) -> BotGame:
        """The expert's takes seconds, so it is kept, and stays out of the way of new deals."""
        player, variant, seed = header.player, header.variant, header.seed
        if level != "expert":
            return await self._solver.run(Priority.DEAL, player, bot_game, variant, seed, level)
        if text := await self._store.expert_game(variant, seed):
            return BotGame(*json.loads(text))
        played = await self._solver.run(Priority.REVIEW, player, bot_game, variant, seed, level)
        await self._store.keep_expert_game(variant, seed, json.dumps(played))
        return played
