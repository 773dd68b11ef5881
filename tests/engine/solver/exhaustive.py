"""Plain searches over the real rules, and positions small enough for them."""

from functools import cache

from samedeal_engine import VARIANTS, deck_of
from samedeal_engine.cards import CARDS, RANK, SUIT
from samedeal_engine.games.freecell.rules import FreeCell
from samedeal_engine.games.klondike.rules import Klondike
from samedeal_engine.games.pyramid.rules import Pyramid


def can_be_won(start, most_positions):
    """Tries every legal move. None if the position has more than so many after it."""
    seen, waiting = {_layout(start)}, [start]
    while waiting and len(seen) <= most_positions:
        position = waiting.pop()
        if position.won:
            return True
        for after in sorted(map(position.play, position.moves()), key=lambda p: p.score):
            if (layout := _layout(after)) not in seen:
                seen.add(layout)
                waiting.append(after)
    return None if waiting else False


def _layout(position):
    if isinstance(position, FreeCell):
        return frozenset(position.columns), frozenset(position.cells)
    if isinstance(position, Klondike):
        columns = frozenset(zip(position.down, position.columns, strict=True))
        return columns, position.waste, position.stock
    if isinstance(position, Pyramid):
        return position
    return position.left, position.waste[-1], len(position.stock)


def highest_score(start):
    @cache
    def gain(position):
        afters = map(position.play, position.moves())
        return max((after.score + gain(_bare(after)) for after in afters), default=0)

    return start.score + gain(_bare(start))


def _bare(position):
    return position._replace(waste=position.waste[-1:], score=0, shown=0)


def wander(position, chance, moves, greed=0.6):
    """The position after some random moves, which tend to score."""
    for _ in range(moves):
        afters = [position.play(move) for move in position.moves()]
        scoring = [after for after in afters if after.score > position.score]
        if afters:
            position = chance.choice(scoring if scoring and chance.random() < greed else afters)
    return position


def mid_game(variant, chance, moves):
    return wander(VARIANTS[variant](deck_of(str(chance.random()))), chance, moves)


def small_klondike(variant, chance):
    """Uneven foundations, and the other cards in a few deep columns and a half-drawn stock."""
    level = chance.randint(4, 10)
    heights = tuple(min(13, level + chance.randint(-3, 3)) for _ in range(4))
    cards = [card for card in CARDS if RANK[card] > heights[SUIT[card]]]
    # Low cards tend to lie deep, or nearly every such position would be won at once.
    spread = chance.choice((4, 8, 30))
    cards.sort(key=lambda card: RANK[card] + chance.gauss(0, spread))
    talon = chance.sample(cards, chance.randint(0, len(cards) // 2))
    piles = [[] for _ in range(7)]
    columns = chance.randint(3, 7)
    for card in cards:
        if card not in talon:
            piles[chance.randrange(columns)].append(card)
    cut = chance.randint(0, len(talon))
    position = VARIANTS[variant](CARDS)._replace(
        down=tuple(tuple(pile[:-1]) for pile in piles),
        columns=tuple(tuple(pile[-1:]) for pile in piles),
        foundations=heights,
        waste=tuple(talon[:cut]),
        stock=tuple(talon[cut:]),
    )
    return wander(position, chance, chance.randint(0, 12), greed=0.2)
