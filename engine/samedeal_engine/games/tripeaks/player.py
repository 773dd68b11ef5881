"""The computer player of TriPeaks: it follows every run in sight, and starts the best one.

Its slots are the 28 places, the waste's top and the stock. A card is just its rank, from 0.
"""

import cython

from samedeal_engine.cards import RANK
from samedeal_engine.games.tripeaks.rules import LAST_PEAK_BONUS, PEAK_BONUS, TriPeaks
from samedeal_engine.position import Line
from samedeal_engine.search.player import Player, Taste

if not cython.compiled:
    from samedeal_engine.games.tripeaks.solver.peaks import covered_by, face_up
    from samedeal_engine.search.bits import bit, count, lowest

# Fitted to the score of simulated games, by policy gradient.
WEIGHTS = {
    "draw": 176,  # although a card fits
    "draw_streak": -316,  # each card of the streak that this ends
    "first_turns": 362,  # each card that a run's first move turns
    "points": 136,
    "peak": 401,
    # The rest are of the table that a run or a draw leaves.
    "turned": 190,
    "turned_spare": 220,  # the same, times the stock's cards for each that is left on the peaks
    "going_on": 312,  # the streak, times the chance that a card just turned continues it
    "half_uncovered": 60,
    "side_by_side": -76,  # face-up cards that cover the same one
    "two_ranks": 760,  # ranks in a row that are face up
    "three_ranks": 299,
    "four_ranks": 783,
    "doubled": 669,  # a rank that is face up twice, and has a neighbour face up
    "takers": 2516,  # the share of the unseen cards that would start a run
    "blocking": 1411,  # a cost: each card's row, shared among the cards that could still take it
}
DRAW = 28  # beside the places
_RANKS = {card: rank - 1 for card, rank in RANK.items()}


class TriPeaksTaste(Taste):
    pass


class TriPeaksPlayer(Player):
    def __init__(self, position: TriPeaks, seen: int, style: int) -> None:
        super().__init__(position.peaks + position.waste[-1:] + position.stock, seen, _RANKS)
        self.position, self.taste = position, TriPeaksTaste(WEIGHTS, style)
        self.may_pass = not style  # few people draw while a card fits
        self.first_left, self.first_streak = position.left, position.streak
        self.first_score, self.end = position.score, 29 + len(position.stock)
        self.peak_bonus, self.last_peak_bonus = PEAK_BONUS, LAST_PEAK_BONUS
        self.top = self.stock = 0
        self.fits = [0] * 13  # for each rank, the places that hold a neighbour of it
        self.to_come = [0] * 13  # how many of each rank have not been shown

    def choices(self) -> list[Line]:
        moves = self.position.moves()
        self.shuffle(0)
        self.lay_out()
        if playable := self.in_sight & self.fits[self.top]:
            place = self.favourite(playable)
            moves.sort(key=("draw" if place == DRAW else self.position.peaks[place]).__ne__)
        return [(move,) for move in moves]

    def play_out(self) -> None:
        self.lay_out()
        moves = 0
        while self.left:
            moves, place = moves + 1, DRAW
            if playable := self.in_sight & self.fits[self.top]:
                place = self.any_of(playable) if self.slips_up() else self.favourite(playable)
            if place != DRAW:
                self.take(place)
                self.steps = moves
            elif self.stock:
                self.top, self.streak = self.cards[self.end - self.stock], 0
                self.stock -= 1
                self.show(self.top)
            else:
                break
        self.won = not self.left

    def lay_out(self) -> None:
        self.left, self.in_sight = self.first_left, face_up(self.first_left)
        self.streak, self.score, self.steps = self.first_streak, self.first_score, 0
        self.top, self.stock = self.cards[28], self.end - 29
        for rank in range(13):
            self.fits[rank] = self.to_come[rank] = 0
        self.all_to_come = self.stock + count(self.left ^ self.in_sight)
        for place in range(28):
            self.fits[above(self.cards[place])] |= bit(place)
            self.fits[below(self.cards[place])] |= bit(place)
            self.to_come[self.cards[place]] += (self.left ^ self.in_sight) >> place & 1
        for slot in range(29, self.end):
            self.to_come[self.cards[slot]] += 1

    def take(self, place: int) -> None:
        self.left ^= bit(place)
        self.top = self.cards[place]
        self.streak += 1
        self.score += self.streak
        if place < 3:
            self.score += self.peak_bonus if self.left & 0b111 else self.last_peak_bonus
        turned = face_up(self.left) & ~self.in_sight
        self.in_sight ^= turned | bit(place)
        while turned:
            self.show(self.cards[lowest(turned)])
            turned &= turned - 1

    def show(self, rank: int) -> None:
        self.to_come[rank] -= 1
        self.all_to_come -= 1

    def any_of(self, places: int) -> int:
        for _ in range(self.roll(count(places))):
            places &= places - 1
        return lowest(places)

    def favourite(self, playable: int) -> int:
        """A place, or DRAW. It never ends a streak of two or more, which is seldom right."""
        best, best_worth = lowest(playable), -(1 << 30)
        if self.may_pass and self.stock and self.streak < 2:
            best, best_worth = DRAW, self.worth(self.left, self.top, 0)
            best_worth += self.taste.draw + self.taste.draw_streak * self.streak
        elif not playable & (playable - 1):
            return best
        while playable:
            place = lowest(playable)
            playable &= playable - 1
            left = self.left ^ bit(place)
            worth = self.best_run(left, self.cards[place], self.streak + 1)
            worth += self.taste.first_turns * count(face_up(left) & ~self.in_sight)
            if worth > best_worth:
                best, best_worth = place, worth
        return best

    def best_run(self, left: int, top: int, streak: int) -> int:
        """The worth of going on as well as can be, by the cards that are in sight now."""
        onward = left & self.in_sight & self.fits[top]
        best = -(1 << 30) if onward else self.worth(left, top, streak)
        while onward:
            place = lowest(onward)
            onward &= onward - 1
            best = max(best, self.best_run(left ^ bit(place), self.cards[place], streak + 1))
        return best + self.taste.points * streak

    def worth(self, left: int, top: int, streak: int) -> int:
        taste, in_sight = self.taste, left & self.in_sight
        turned = count(face_up(left) & ~in_sight)
        ranks = doubled = 0
        places = in_sight
        while places:
            doubled |= ranks & bit(self.cards[lowest(places)])
            ranks |= bit(self.cards[lowest(places)])
            places &= places - 1
        neighbours = raised(ranks) | (ranks >> 1 | ranks << 12) & 0x1FFF
        two = ranks & raised(ranks)
        three = two & raised(two)
        chances = taste.takers * self.to_come_of(neighbours)
        chances += taste.going_on * streak * turned * self.to_come_beside(top)
        return (
            chances // (self.all_to_come + 1)
            + taste.turned * turned
            + taste.half_uncovered * count(left & covered_by(left ^ left >> 1))
            + taste.turned_spare * turned * self.stock // (count(self.left) + 4)
            + taste.peak * count((self.left ^ left) & 0b111)
            + taste.side_by_side * count(in_sight & in_sight >> 1 & 0x7FDFEA8)
            + taste.two_ranks * count(two)
            + taste.three_ranks * count(three)
            + taste.four_ranks * count(three & raised(three))
            + taste.doubled * count(doubled & neighbours)
            - taste.blocking * self.blocking(in_sight, ranks) // 840
        )

    def blocking(self, places: int, ranks: int) -> int:
        """In 840ths."""
        total = 0
        while places:
            place = lowest(places)
            places &= places - 1
            rank = self.cards[place]
            takers = self.to_come_beside(rank)
            takers += (ranks >> above(rank) & 1) + (ranks >> below(rank) & 1)
            total += 840 * (1 + (place >= 3) + (place >= 9) + (place >= 18)) // (takers + 1)
        return total

    def to_come_beside(self, rank: int) -> int:
        return self.to_come[above(rank)] + self.to_come[below(rank)]

    def to_come_of(self, ranks: int) -> int:
        total = 0
        for rank in range(13):
            total += self.to_come[rank] * (ranks >> rank & 1)
        return total


def above(rank: int) -> int:
    return rank + 1 if rank < 12 else 0


def below(rank: int) -> int:
    return rank - 1 if rank else 12


def raised(ranks: int) -> int:
    """A mask of ranks, each one higher."""
    return (ranks << 1 | ranks >> 12) & 0x1FFF
