"""Whether a Klondike game is at a dead end. This runs after every move, so it must be cheap."""

from functools import lru_cache

from samedeal_engine.cards import BIT
from samedeal_engine.games.klondike.outline import (
    CHILDREN,
    FLAG,
    KING_FLAGS,
    UNSEEN,
    Outline,
    each,
    wanted_by,
)
from samedeal_engine.games.klondike.rules import Klondike

# A search that has not ended by then says "not stuck", which is always safe.
MAX_STEPS = 400
CACHED_ANSWERS = 2048


def is_stuck(position: Klondike, seen: int, best_score: int) -> bool:
    waste, stock = position.waste, position.stock
    if (stock and not seen & BIT[stock[-1]]) or position.won:
        return False
    if position.score >= best_score and _can_score_at_once(position):
        return False
    if position.redeals and waste and (not stock or len(waste) % position.draw_size == 0):
        # Every draw of a whole pass has the same future, and so shares one answer.
        position = position._replace(waste=(), stock=waste + stock)
    return _is_dead_end(position, seen, best_score)


def _can_score_at_once(position: Klondike) -> bool:
    """Whether one card move scores, after any draws: the quick answer in most live games."""
    down, columns, foundations, waste, stock, _, _, size, redeals = position
    wanted = wanted_by(foundations)
    fits = turners = 0
    for index, column in enumerate(columns):
        if not column:
            fits |= KING_FLAGS
            continue
        last = FLAG[column[-1]]
        if last & wanted:
            return True
        fits |= CHILDREN[last]
        if down[index]:
            turners |= FLAG[column[0]]
    if fits & turners:
        return True
    drawable = waste[-1:] + stock[size - 1 :: size] + stock[-1:]
    if redeals:
        drawable += (waste + stock)[size - 1 :: size]
    flags = 0
    for card in drawable:
        flags |= FLAG[card]
    return bool(flags & (fits | wanted))


@lru_cache(CACHED_ANSWERS)
def _is_dead_end(position: Klondike, seen: int, best_score: int) -> bool:
    start = Outline.of(position, seen)
    if UNSEEN in start.talon:
        return False
    visited = set()
    pending = [(start, 0)]
    for _ in range(MAX_STEPS + 1):
        outline, step = pending.pop()
        if step:
            if outline.turns_unseen(abs(step)):
                return False
            outline = outline.after(step)
        if outline.score > best_score:
            return False
        if (key := outline.key) not in visited:
            visited.add(key)
            pending += [(outline, step) for step in _steps(outline)]
        if not pending:
            return True
    return False


def _steps(outline: Outline) -> list[int]:
    """The steps worth trying, the most promising last."""
    to_foundation, to_column = outline.options()
    for card in each(to_foundation & outline.face_up):
        if outline.is_safe(card):
            return [card]
    founded, roots = outline.founded, outline.roots
    steps = [-card for card in each(to_column & founded) if not outline.is_safe(card)]
    steps += [-card for card in each(to_column & ~founded & ~roots)]
    steps += each(to_foundation)
    steps += [-card for card in each(to_column & roots)]
    return steps
