"""A position with its history: undo, the cards seen, help and the ranked result."""

from typing import Literal, NamedTuple

from samedeal_engine.cards import Deck
from samedeal_engine.games import VARIANTS, check_variant
from samedeal_engine.position import IllegalMove, Move, Position, after

Action = str  # a move, "undo", "hint" or "resign"
Status = Literal["playing", "stuck", "won", "resigned", "expired"]

MAX_ACTIONS = 10_000
# Undo replays from the last kept position, so a long game stays small in memory.
_MOVES_PER_CHECKPOINT = 16


class TooManyActions(IllegalMove):
    def __str__(self) -> str:
        return f"After {MAX_ACTIONS:,} actions a game can only be resigned."


class Ranked(NamedTuple):
    """The best score before the first help, and what it took to first reach it."""

    score: int = 0
    actions: int = 0
    ms: int = 0
    frozen: bool = False


class Game(NamedTuple):
    """Immutable: each action returns the next game."""

    variant: str
    position: Position
    line: tuple[Move, ...]  # the moves that stand, from the deal to the position
    checkpoints: tuple[Position, ...]
    reveals: int  # bit n is set if line[n] showed a card for the first time
    seen: int  # the mask of every card ever shown, before an undo too
    best_score: int
    seq: int  # actions taken
    ranked: Ranked
    ranked_until_ms: int | None
    ending: Literal["won", "resigned", "expired"] | None
    steps: int = 0  # the moves that count, and undos
    ranked_steps: int = 0  # those that the ranked result took
    best_steps: int = 0  # and those that the best score took, with help or not
    best_ms: int = 0

    @classmethod
    def deal(cls, variant: str, deck: Deck, ranked_until_ms: int | None = None) -> "Game":
        start = VARIANTS[check_variant(variant)](deck)
        return cls(
            variant, start, (), (start,), 0, start.shown, 0, 0, Ranked(), ranked_until_ms, None
        )

    @classmethod
    def start(cls, variant: str, seed: str, ranked_until_ms: int | None = None) -> "Game":
        return cls.deal(variant, VARIANTS[check_variant(variant)].deck_of(seed), ranked_until_ms)

    @property
    def over(self) -> bool:
        return self.ending is not None

    @property
    def status(self) -> Status:
        if self.ending:
            return self.ending
        is_stuck = VARIANTS[self.variant].is_stuck
        return "stuck" if is_stuck(self.position, self.seen, self.best_score) else "playing"

    def moves(self) -> list[Move]:
        return [] if self.ending else self.position.moves()

    def position_at(self, depth: int) -> Position:
        """The position after the first `depth` moves of the line."""
        checkpoint, extra = divmod(depth, _MOVES_PER_CHECKPOINT)
        return after(self.checkpoints[checkpoint], self.line[depth - extra : depth])

    def is_help(self, action: Action) -> bool:
        if action == "undo" and self.line:
            return bool(self.reveals >> len(self.line) - 1)
        return action == "hint"

    def act(self, action: Action, at_ms: int = 0) -> "Game":
        """Take an action `at_ms` after the deal. Raises IllegalMove."""
        if self.seq >= MAX_ACTIONS and not self.ending and action != "resign":
            raise TooManyActions(action)
        if self.ending or (action == "undo" and not self.line):
            raise IllegalMove(action)
        ranked = self.ranked
        if self.ranked_until_ms is not None and at_ms >= self.ranked_until_ms:
            ranked = ranked._replace(frozen=True)
        if action not in ("undo", "hint", "resign"):
            return self._play(action, at_ms, ranked)
        if self.is_help(action):
            ranked = ranked._replace(frozen=True)
        game = self._replace(seq=self.seq + 1, ranked=ranked)
        if action == "resign":
            return game._replace(ending="resigned")
        return game._undo() if action == "undo" else game

    def expire(self) -> "Game":
        """The game once its time is up. That is no action, and leaves an ended game alone."""
        return self if self.ending else self._replace(ending="expired")

    def _play(self, move: Move, at_ms: int, ranked: Ranked) -> "Game":
        before, line, checkpoints = self.position, self.line, self.checkpoints
        reveals, seen, seq = self.reveals, self.seen, self.seq
        steps, ranked_steps = self.steps, self.ranked_steps
        best, best_steps, best_ms = self.best_score, self.best_steps, self.best_ms
        position = before.play(move)
        steps += before.is_step(move)
        if position.shown & ~seen:
            reveals |= 1 << len(line)
            seen |= position.shown
        line += (move,)
        if len(line) % _MOVES_PER_CHECKPOINT == 0:
            checkpoints += (position,)
        if position.score > best:
            best, best_steps, best_ms = position.score, steps, at_ms
            if not ranked.frozen:
                ranked, ranked_steps = Ranked(best, seq + 1, at_ms), steps
        won: Literal["won"] | None = "won" if position.won else None
        return Game(
            self.variant,
            position,
            line,
            checkpoints,
            reveals,
            seen,
            best,
            seq + 1,
            ranked,
            self.ranked_until_ms,
            won,
            steps,
            ranked_steps,
            best_steps,
            best_ms,
        )

    def _undo(self) -> "Game":
        depth = len(self.line) - 1
        return self._replace(
            position=self.position_at(depth),
            line=self.line[:depth],
            checkpoints=self.checkpoints[: depth // _MOVES_PER_CHECKPOINT + 1],
            reveals=self.reveals & ~(1 << depth),
            steps=self.steps + 1,
        )
