"""Whether a Pyramid game is at a dead end. This runs after every move, so it must be cheap."""

from functools import lru_cache

from samedeal_engine.cards import RANK, mask_of
from samedeal_engine.games.pyramid.rules import CARD_POINTS, PLACES, Pyramid, free_places
from samedeal_engine.games.pyramid.solver import Search
from samedeal_engine.search.budget import GaveUp

# A search that has not ended by then says "not stuck", which is always safe.
MAX_STEPS = 4000
CACHED_ANSWERS = 2048


def is_stuck(position: Pyramid, seen: int, best_score: int) -> bool:
    # Drawing shows the whole stock. Once that is seen, nothing is hidden from the search.
    if position.won or mask_of(position.stock) & ~seen:
        return False
    if not position.moves():  # which the search might take too long to find
        return True
    if position.score >= best_score and _can_score_at_once(position):
        return False
    return _is_dead_end(position, best_score)


def _can_score_at_once(position: Pyramid) -> bool:
    """Whether one removal scores, after any draws: the quick answer in most live games."""
    free = {RANK[position.pyramid[place]] for place in free_places(position.left)}
    talon = position.stock + (position.waste if position.redeals else position.waste[-1:])
    return 13 in free or any(13 - rank in free for rank in (*free, *map(RANK.__getitem__, talon)))


@lru_cache(CACHED_ANSWERS)
def _is_dead_end(position: Pyramid, best_score: int) -> bool:
    keep = PLACES - best_score // CARD_POINTS - 1
    try:
        return Search(position, lambda: True, keep, MAX_STEPS).run(shortest=False) is None
    except GaveUp:
        return False
