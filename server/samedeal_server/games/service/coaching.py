"""Hints and reviews. Help is stored before it is shown, and a refused request is none."""

from dataclasses import dataclass
from typing import cast

from samedeal_engine import VARIANTS, coach
from samedeal_server.games import messages
from samedeal_server.games.service.games import Games, judge
from samedeal_server.games.service.held import HeldGame
from samedeal_server.games.store.games import GameStore
from samedeal_server.refusals import Reason, Refusal
from samedeal_server.workers import jobs
from samedeal_server.workers.scheduler import Priority
from samedeal_server.workers.solver import Solver


@dataclass
class Coaching:
    _store: GameStore
    _games: Games
    _solver: Solver

    async def hint(self, held: HeldGame, request: messages.Act) -> tuple[HeldGame, messages.Game]:
        judge(held, request.seq, "hint", held.last_ms)
        hides_cards = VARIANTS[held.header.variant].hides_cards
        if request.peek or not hides_cards:
            advice, hint = await self._peek(held)
        else:
            player, hint = held.header.player, None
            advice = await self._solver.run(Priority.HINT, player, coach.advice, held.game)
        held = await self._games.act(held, request.seq, "hint", request.ms)
        message = held.message()
        message["advice"] = advice_message(advice)
        if hint and request.peek:
            message["hint"] = {"verdict": hint.verdict, "move": hint.move, "undos": hint.undos}
            is_advised = advice is not None and hint.move == advice.move
            message["peeked"] = hides_cards and hint.verdict != "unknown" and not is_advised
        return held, message

    async def review(self, held: HeldGame, seq: int) -> tuple[HeldGame, messages.Review]:
        check_review(held, seq)
        review = await self._solver.run(Priority.REVIEW, held.header.player, jobs.review, held.game)
        return await self._games.note_help(held), cast(messages.Review, review._asdict())

    async def _peek(self, held: HeldGame) -> tuple[coach.Advice | None, coach.Hint]:
        mode, player = self._games.modes[held.ref.mode], held.header.player
        plan = await self._store.plan(held.ref) or await mode.winning_line(held.ref)
        advice, hint = await self._solver.run(Priority.HINT, player, jobs.hint, held.game, plan)
        if hint.plan and hint.plan != plan:
            await self._store.set_plan(held.ref, hint.plan)
        return advice, hint


def check_review(held: HeldGame, seq: int) -> None:
    if seq != held.game.seq:
        raise Refusal(Reason.stale, seq=held.game.seq)
    if not held.terms.allows_help:
        raise Refusal(Reason.no_help_in_race)
    if not held.game.over:
        judge(held, seq, "hint", held.last_ms)


def advice_message(advice: coach.Advice | None) -> messages.Advice | None:
    """Without its line: while a seed is secret, help names single moves."""
    if advice is None:
        return None
    other = advice.other
    return {
        "move": advice.move,
        "reason": advice.reason,
        "win": advice.win,
        "score": advice.score,
        "facts": [{"kind": f.kind, "count": f.count, "card": f.card} for f in advice.facts],
        "other": {"move": other.move, "win": other.win, "score": other.score} if other else None,
        "by": advice.by,
    }
