"""A player asks before every move and does as told, or now and then plays a random move."""

from functools import partial
from random import Random
from statistics import fmean, median, quantiles

from bench.coach.deals import Picked, Row, picked, timed
from samedeal_engine import Game
from samedeal_engine.coach.lines import positions_along
from samedeal_server.workers import jobs

STRAYS = 0.1


def followed(variant: str, deals: int) -> Row:
    seconds: list[float] = []
    peeked: list[bool] = []

    def play(deal: Picked, strays: float) -> Game:
        game, plan, chance = Game.start(variant, deal.seed), deal.grade.line, Random(0)
        while not game.over:
            (advice, (_, move, undos, plan)), taken = timed(partial(jobs.hint, game, plan))
            seconds.append(taken)
            if move:
                peeked.append(not advice or advice.move != move)
            if move and chance.random() < strays:
                move = chance.choice(game.moves())
            for _ in range(undos or 1):
                game = game.act(move or "undo")
        return game

    obedient = [play(deal, 0) for deal in picked(variant, deals)]
    for deal in picked(variant, deals)[::2]:
        play(deal, STRAYS)
    lines = [positions_along(game.position_at(0), game.line) for game in obedient]
    return {
        "won": f"{sum(game.position.won for game in obedient)} of {deals}",
        "most moves": f"{max(len(game.line) for game in obedient)}",
        "repeats": f"{sum(len(line) - len(set(line)) for line in lines)}",
        "asked": f"{len(seconds):,}",
        "peeked": f"{fmean(peeked):.1%}",
        "median ms": f"{1000 * median(seconds):.0f}",
        "p95 ms": f"{1000 * quantiles(seconds, n=20)[-1]:.0f}",
    }
