"""Takes the step that its taste likes best, until none is left.

Every step turns a card, shows one, takes one from the talon, founds one or empties a column, so its
games end. Its slots are the talon, then each column's face-down cards and first face-up one.
"""

import cython

from samedeal_engine.cards import mask_of
from samedeal_engine.games.klondike.outline import CARD_OF
from samedeal_engine.games.klondike.player.spread import Spread, Talon
from samedeal_engine.games.klondike.player.taste import KlondikeTaste
from samedeal_engine.games.klondike.player.weights import WEIGHTS
from samedeal_engine.games.klondike.rules import (
    FOUNDATION_POINTS,
    STOCK_POINTS,
    TURN_POINTS,
    WINNING_SCORE,
    Klondike,
)
from samedeal_engine.games.klondike.solver.masks import NUMBER
from samedeal_engine.games.klondike.steps import moves_of
from samedeal_engine.position import Line, Move
from samedeal_engine.search.player import Player

if not cython.compiled:
    from samedeal_engine.games.klondike.solver.masks import ALL, KINGS, pairs
    from samedeal_engine.search.bits import bit, count, lowest

# An option is one of these plus a card's number. To carry a card is to take a base for it back from
# a foundation, and build it there.
BUILD, FOUND, CARRY, DRAW = 0, 64, 128, 192
CARD = 63
_FLAGS = sorted(CARD_OF)  # by number
FOR_HOME, FOR_TAKING, FOR_TURNING = FOUNDATION_POINTS, STOCK_POINTS, TURN_POINTS


class KlondikePlayer(Player):
    def __init__(self, position: Klondike, seen: int, style: int) -> None:
        cards = position.waste + position.stock
        self.position, self.first_score, self.talon_size = position, position.score, len(cards)
        self.depths = [0] * 52  # for each slot, how many cards lie beneath it
        self.slot_of = [0] * 52
        self.options = [0] * 52
        self.talon = Talon(position.draw_size, position.redeals)
        self.first, self.now, self.then = [Spread(self.talon) for _ in range(3)]
        self.first.places, self.first.stock_start = bit(len(cards)) - 1, len(position.waste)
        self.first.looking = bool(mask_of(position.stock) & ~seen)
        self.first_up = 0  # the slots of the columns' first face-up cards
        for down, column in zip(position.down, position.columns, strict=True):
            for depth, card in enumerate(down + column[:1]):
                self.depths[len(cards)] = depth
                cards += (card,)
            if column:
                self.first.columns += 1
                self.first_up |= bit(len(cards) - 1)
            for card in column[1:]:
                self.first.face_up |= bit(NUMBER[card])
        self.size = len(cards)
        self.taste = KlondikeTaste(WEIGHTS[position.draw_size, position.redeals], style)
        self.hasty = style % 3 == 1
        super().__init__(cards, seen, NUMBER)

    def choices(self) -> list[Line]:
        self.shuffle(0)
        self.lay_out(self.first.looking or not self.talon.redeals)
        self.list_options(self.now.reach)
        options = [self.options[index] for index in range(self.option_count)]
        if self.now.is_sure_win():
            lines = [self.line_of(option) for option in options if option & ~CARD in (FOUND, DRAW)]
            return sorted(lines, key=_effort)[:1]
        if options:
            favourite = options[-1] if self.now.looking and self.talon.redeals else self.favourite()
            options.sort(key=favourite.__ne__)
        return [self.line_of(option) for option in options]

    def line_of(self, option: int) -> Line:
        if option == DRAW:
            return ("draw",)
        card = _FLAGS[option & CARD]
        steps = [card if option & FOUND else -card]
        if option & CARRY:
            steps.insert(0, -_FLAGS[self.base_for(option & CARD)])
        # The draws go first, so that a card is taken back only at the moment that it is needed.
        return tuple(sorted(moves_of(self.position, steps), key=_moves_a_card))

    def play_out(self) -> None:
        self.lay_out(not self.talon.redeals)
        best, steps = self.score, 0
        while not self.now.is_sure_win():
            slips = self.slips_up()
            if slips or self.hasty:
                self.list_hastily()
            else:
                self.list_options(self.now.reach)
            if not self.option_count:
                self.won = False
                return
            option = self.options[self.roll(self.option_count)] if slips else self.favourite()
            self.take(option)
            steps += 1 + (option & ~CARD == CARRY)
            if self.score > best:
                best, self.steps = self.score, steps
        self.won, self.score, self.steps = True, WINNING_SCORE, steps + count(ALL & ~self.now.home)

    def lay_out(self, looking: bool) -> None:
        """Unless it is to be `looking`, it has drawn through any unseen part of the stock."""
        now = self.now
        now.copy(self.first)
        if now.looking and not looking:
            now.stock_start = self.talon_size
        now.looking = looking
        for slot in range(self.talon_size):
            now.add_to_talon(slot, self.cards[slot])
        for slot in range(self.talon_size, self.size):
            self.slot_of[self.cards[slot]] = slot
            now.unseen |= bit(self.cards[slot])
            if self.first_up & bit(slot):
                self.turn(slot)
        now.home = ALL & ~(now.unseen | now.in_talon | now.face_up)
        now.find_reach()
        now.survey()
        self.score, self.steps = self.first_score, 0

    def turn(self, slot: int) -> None:
        turned = bit(self.cards[slot])
        self.now.unseen ^= turned
        self.now.face_up |= turned
        if self.depths[slot]:
            self.now.turners |= turned
        else:
            self.now.roots |= turned

    def list_hastily(self) -> None:
        """As for one who draws only when nothing else fits, and only until something does."""
        self.list_options(self.now.waste_top())
        if self.option_count > 1 and self.options[self.option_count - 1] == DRAW:
            self.option_count -= 1
        if not self.option_count:
            self.list_options(self.now.next_playable())

    def list_options(self, reach: int) -> None:
        now = self.now
        self.option_count = 0
        ups = now.due & (now.face_up & now.bare | reach)
        # In a draw of three, taking any card from the talon shifts the threes behind it.
        costless = now.face_up | (now.waste_top() if self.talon.draw_size == 1 else 0)
        if forced := ups & costless & now.safe():
            self.add(FOUND, bit(lowest(forced)))
            return
        movers = now.turners | reach
        roots = now.roots & ~KINGS if now.columns == 7 and movers & KINGS else 0
        self.add(BUILD, now.fits & (movers | roots))
        self.add(FOUND, ups)
        self.add(CARRY, pairs(now.returnable()) >> 4 & movers & ~now.fits)
        if now.looking and now.places >> now.stock_start:
            self.add(DRAW, 1)

    def add(self, kind: int, cards: int) -> None:
        while cards:
            self.options[self.option_count] = kind + lowest(cards)
            self.option_count += 1
            cards &= cards - 1

    def favourite(self) -> int:
        best, best_worth = self.options[0], -(1 << 30)
        if self.option_count > 1:
            for index in range(self.option_count):
                worth = self.worth(self.options[index])
                if worth > best_worth:
                    best, best_worth = self.options[index], worth
        return best

    def worth(self, option: int) -> int:
        now, then, taste, card = self.now, self.then, self.taste, option & CARD
        then.copy(now)
        if option == DRAW:
            then.reach, then.later = 0, now.reach
            then.survey()
            return taste.draw + taste.of_position(then)
        self.move(then, option)
        then.survey()
        worth = taste.of_position(then)
        if bit(card) & now.turners:
            worth += taste.turn + taste.turn_depth * self.depths[self.slot_of[card]]
        elif bit(card) & now.roots:
            worth += taste.empty
        elif bit(card) & now.in_talon:
            worth += taste.of_taking(now, then, card)
            if not option & FOUND:
                worth += taste.of_building(now, then, card)
        if option & FOUND:
            return worth + taste.of_founding(now, card)
        return worth + taste.take_back if option & CARRY else worth

    def take(self, option: int) -> None:
        now, card = self.now, option & CARD
        if option == DRAW:
            now.draw_unseen()
            return
        turns = bit(card) & now.turners
        self.score += FOR_TAKING * (bit(card) & now.in_talon != 0)
        self.score += FOR_HOME * ((option & FOUND != 0) - (option & CARRY != 0))
        self.move(now, option)
        if turns:
            self.turn(self.slot_of[card] - 1)
            self.score += FOR_TURNING
        now.survey()

    def move(self, spread: Spread, option: int) -> None:
        if option & CARRY:
            spread.move(self.base_for(option & CARD), False)
        spread.move(option & CARD, option & FOUND != 0)

    def base_for(self, card: int) -> int:
        return lowest(self.now.returnable() & pairs(bit(card + 4)))


def _moves_a_card(move: Move) -> bool:
    return ":" in move


def _effort(line: Line) -> tuple[int, int]:
    """Its steps, then its draws. Showing a card comes last, since that founds none."""
    return sum(map(_moves_a_card, line)) or len(line) + 99, len(line)
