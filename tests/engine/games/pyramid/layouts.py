"""Small positions of Pyramid, and plain searches of every legal move."""

from samedeal_engine.cards import ALL_CARDS, CARDS, RANK, deck_of, mask_of
from samedeal_engine.games.pyramid.rules import PLACES, Pyramid, free_places


def dealt(seed):
    return Pyramid.deal(deck_of(seed))


def tip(cards, waste="", stock="", redeals=0):
    """A pyramid with only its first places left, where - marks one that is empty."""
    cards, waste, stock = cards.split(), tuple(waste.split()), tuple(stock.split())
    gone = (card for card in CARDS if card not in (*cards, *waste, *stock))
    cards += ["-"] * (PLACES - len(cards))
    left = sum(1 << place for place, card in enumerate(cards) if card != "-")
    pyramid = tuple(next(gone) if card == "-" else card for card in cards)
    unseen = mask_of(stock[1:]) if redeals == 2 else 0
    return Pyramid(pyramid, left, waste, stock, redeals, ALL_CARDS - unseen)


def small(chance):
    """Few ranks, so that pairs compete, in any shape and at any point of any pass."""
    lows = chance.sample(range(1, 7), chance.randint(1, 3))
    cards = [card for card in CARDS if min(RANK[card], 13 - RANK[card]) in (0, *lows)]
    cards = chance.sample(cards, min(len(cards), chance.randint(8, 18)))
    left, size = (1 << PLACES) - 1, chance.randint(len(cards) // 4, 2 * len(cards) // 3)
    while left.bit_count() > size:
        left ^= 1 << chance.choice(free_places(left))
    places = " ".join(cards.pop() if left >> place & 1 else "-" for place in range(PLACES))
    cut = chance.randint(0, len(cards))
    return tip(places, " ".join(cards[:cut]), " ".join(cards[cut:]), chance.randint(0, 2))


class TooMany(Exception):
    pass


def breadth_first(start, most_positions):
    """Each position that can be reached, with the fewest moves that it takes."""
    found, visited = [(start, 0)], {start}
    for position, moves in found:
        yield position, moves
        onward = [then for then in map(position.play, position.moves()) if then not in visited]
        visited.update(onward)
        found += [(then, moves + 1) for then in onward]
        if len(found) > most_positions:
            raise TooMany
