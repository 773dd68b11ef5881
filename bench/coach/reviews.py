"""What a review costs, and whether its figures can be believed."""

from functools import partial
from itertools import islice
from random import Random
from statistics import fmean

from bench.coach import people
from bench.coach.deals import Row, picked, record_of, seeds, timed
from samedeal_engine import Record, coach
from samedeal_engine.coach.judging import after_turn
from samedeal_engine.coach.turns import turns_of

ERRS = 0.3
EVERY_MOVES = 20
CHANCES = (0.1, 0.3, 0.5, 0.7, 0.9)


def cost(variant: str, deals: int) -> Row:
    chance, found = Random(0), picked(variant, deals)
    records = [record_of(d.seed, people.play(variant, d.seed, ERRS, chance)) for d in found]
    records += [Record(variant, deal.seed, deal.grade.line or ()) for deal in found]
    seconds = [timed(partial(coach.judge, record))[1] for record in records]
    return {
        "moves": f"{fmean(len(record.moves) for record in records):.0f}",
        "mean s": f"{fmean(seconds):.2f}",
        "most s": f"{max(seconds):.2f}",
    }


def accuracy(variant: str, deals: int) -> Row:
    """How often the careful player is ahead of the one who errs. A tie is not ahead."""
    row = {}
    for name in ("patient", "wild"):
        by_accuracy, by_score, chance, habits = [], [], Random(0), people.HABITS[name]
        for seed in islice(seeds("accuracy"), deals):
            careful, erring = (people.play(variant, seed, n, chance, habits) for n in (0, ERRS))
            this, that = (
                coach.summary(coach.judge(record_of(seed, game))) for game in (careful, erring)
            )
            by_accuracy.append(this.accuracy > that.accuracy)
            by_score.append(careful.best_score > erring.best_score)
        row[f"{name}: by accuracy, by score"] = f"{fmean(by_accuracy):.0%}, {fmean(by_score):.0%}"
    return row


def chances(variant: str, deals: int) -> Row:
    """Of the positions given a chance within 5 points of each of these, the share that was won."""
    won: dict[float, list[bool]] = {chance: [] for chance in CHANCES}
    for seed in islice(seeds("chances"), deals):
        turns = turns_of(Record(variant, seed, coach.fair_game(variant, seed)))
        # So many from each game would favour the short ones, which are the lost ones.
        for turn in turns[Random(seed).randrange(EVERY_MOVES) :: EVERY_MOVES]:
            _, win, _ = after_turn(turn, 150)
            for chance in CHANCES:
                won[chance] += [turns[-1].then.won] * (abs(win - chance) < 0.05)
    return {f"{c:.0%}": f"{fmean(ends or [0]):.0%} of {len(ends)}" for c, ends in won.items()}
