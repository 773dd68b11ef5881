"""A game's analysis, a page at a time. Each slice is worked out once, when first asked for."""

from dataclasses import dataclass
from itertools import accumulate

from pydantic import TypeAdapter

from samedeal_engine import Record, coach
from samedeal_engine.solver import Par
from samedeal_server import limits
from samedeal_server.games import messages
from samedeal_server.games.service.coaching import advice_message, check_review
from samedeal_server.games.service.games import Games
from samedeal_server.games.service.held import HeldGame
from samedeal_server.games.service.judging import (
    Conclusion,
    Slice,
    judge_last_slice,
    judge_slice,
    slice_moves,
)
from samedeal_server.games.store.coaching import CoachStore, stamp_of
from samedeal_server.ids import PlayerId
from samedeal_server.rates import Rates
from samedeal_server.refusals import Reason, Refusal
from samedeal_server.workers.scheduler import Priority
from samedeal_server.workers.solver import Solver

_SLICE = TypeAdapter(Slice)


@dataclass
class Analyses:
    _store: CoachStore
    _rates: Rates
    _games: Games
    _solver: Solver

    async def page(
        self, held: HeldGame, seq: int, first: int, asker: PlayerId
    ) -> tuple[HeldGame, messages.Analysis]:
        check_review(held, seq)
        total = len(held.game.line)
        if first > total:
            raise Refusal(Reason.malformed, problem=f"from: this game allows at most {total}.")
        number, slices = await self._slices(held, first, asker)
        held = await self._games.note_help(held)
        passed = first - number * slice_moves(held.game.steps, total)
        score, win = slices[0].outlook
        page: messages.Analysis = {
            "type": "analysis",
            "game": held.ref.id,
            "seq": held.game.seq,
            "total": total,
            "from": first,
            "start": {"win": win, "score": score},
            "moves": [_judgement(move) for one in slices for move in one.moves][passed:],
            "summary": None,
            "par": None,
        }
        if conclusion := slices[-1].conclusion:
            await self._note_accuracy(held, conclusion)
            page["summary"] = _summary(conclusion.summary)
            page["par"] = await self._par_line(held, conclusion.par)
        return held, page

    async def _slices(
        self, held: HeldGame, first: int, player: PlayerId
    ) -> tuple[int, list[Slice]]:
        """Those stored from that move on, or else the next one, after the number of the first."""
        ref, total = held.ref, len(held.game.line)
        stamp, size = stamp_of(held.header, held.game), slice_moves(held.game.steps, total)
        wanted = max(0, min(first, total - 1)) // size
        count = max(1, limits.ANALYSIS_PAGE // size)
        if not (stored := await self._store.slices(ref, stamp, wanted, count)):
            async with self._store.analysing(ref):
                earlier = await self._store.slices(ref, stamp, 0, wanted + 1)
                if len(earlier) <= wanted:
                    judged = await self._judge_next(held, earlier, size, player)
                    await self._store.add_slice(ref, stamp, len(earlier), _SLICE.dump_json(judged))
                    return len(earlier), [judged]
                stored = earlier[wanted:]  # another tab has just worked it out
        self._rates.spend(limits.MESSAGES_PER_PLAYER, player, len(stored), on_credit=True)
        return wanted, list(map(_SLICE.validate_json, stored))

    async def _judge_next(
        self, held: HeldGame, earlier: list[bytes], size: int, player: PlayerId
    ) -> Slice:
        stored, start = await self._games.read(held.ref.id), len(earlier) * size
        actions = [action for action, _ in stored.actions()][: held.game.seq]
        record = Record(held.header.variant, held.header.seed, actions)
        if start + size < len(held.game.line):
            return await self._solver.run(
                Priority.REVIEW, player, judge_slice, record, start, start + size
            )
        moves = [move for text in earlier for move in _SLICE.validate_json(text).moves]
        return await self._solver.run(Priority.REVIEW, player, judge_last_slice, record, moves)

    async def _note_accuracy(self, held: HeldGame, conclusion: Conclusion) -> None:
        """Only of a whole game that was the player's own work."""
        summary, is_whole = conclusion.summary, held.status != "playing"
        if is_whole and conclusion.unaided and summary.choices and not held.header.retry:
            await self._store.note_accuracy(held.ref, held.header, summary.accuracy, summary.luck)

    async def _par_line(self, held: HeldGame, par: Par | None) -> messages.ParLine | None:
        if not par:
            return None
        stored = await self._games.read(held.ref.id)
        if not await self._games.public_seed(stored, held.header.player):
            return None
        start = held.game.position_at(0)
        positions = accumulate(par.moves, lambda position, move: position.play(move), initial=start)
        tables = [position.view() for position in positions]
        return {"score": par.score, "moves": list(par.moves), "tables": tables}


def _judgement(judged: coach.Judgement) -> messages.Judgement:
    return {
        "move": judged.move,
        "best": judged.best,
        "cost": judged.cost,
        "win": judged.win,
        "score": judged.score,
        "luck": judged.luck,
        "kind": judged.kind,
        "better": advice_message(judged.better),
    }


def _summary(summary: coach.Summary) -> messages.Summary:
    return {
        "accuracy": summary.accuracy,
        "luck": summary.luck,
        "choices": summary.choices,
        "costliest": list(summary.costliest),
        "unlucky": summary.unlucky,
    }
