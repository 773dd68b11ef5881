"""A game as anyone can replay it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, repeat

from samedeal_engine.cards import check_seed, typed_cards
from samedeal_engine.game import Action, Game
from samedeal_engine.games import VARIANTS, check_variant
from samedeal_engine.position import IllegalMove

_ACTIONS = {"draw", "undo", "hint", "resign"}.union(
    *(v.move_table.codes for v in VARIANTS.values())
)
_TYPED_CHARACTERS = 20


class BadRecord(ValueError):
    pass


def typed_action(text: str) -> Action:
    """The action that `DRAW` or `10♠:f` stands for. Any other text is left as it is."""
    if len(text) > _TYPED_CHARACTERS or not text.isprintable():
        return text
    code = "".join(typed_cards(text))
    return next(filter(_ACTIONS.__contains__, (code, code.lower())), text)


@dataclass(frozen=True)
class Record:
    variant: str
    seed: str
    moves: Sequence[Action]
    score: int | None = None
    """The final score."""
    ms: Sequence[int] | None = None
    """For each move, its time since the deal."""
    ranked_until_ms: int | None = None
    """Moves from then on do not count for the ranked result."""
    expired: bool = False
    """The game's race ended before the game did."""

    def __post_init__(self) -> None:
        check_variant(self.variant)
        check_seed(self.seed)
        if self.ms is None:
            return
        if len(self.ms) != len(self.moves):
            raise BadRecord(f"There are {len(self.moves)} moves but {len(self.ms)} times in ms.")
        for number, (earlier, later) in enumerate(pairwise((0, *self.ms)), start=1):
            if later < earlier:
                raise BadRecord(f"Time runs backwards at move {number}: {later} ms.")

    def steps(self) -> Iterator[Game]:
        """The game at the deal, and after each action."""
        game = Game.start(self.variant, self.seed, self.ranked_until_ms)
        yield game
        for action, at_ms in zip(self.moves, self.ms or repeat(0), strict=False):
            try:
                game = game.act(action, at_ms)
            except IllegalMove as error:
                cause = str(error)
                if action not in _ACTIONS:
                    shown = action[:_TYPED_CHARACTERS]
                    cause = f"{shown!r} is not a move such as 7H, 7H:F or draw."
                raise BadRecord(f"Move {game.seq + 1} is illegal: {cause}") from error
            yield game

    def replay(self) -> Game:
        """The game as it ended. Raises BadRecord on an illegal move or a score that differs."""
        for game in self.steps():  # noqa: B007 - only the last one matters
            pass
        if self.score not in (None, game.position.score):
            raise BadRecord(
                f"The record claims a score of {self.score}, "
                f"but its moves score {game.position.score}."
            )
        return game.expire() if self.expired else game
