"""The line that the page finishes a Klondike game with."""

import random

from samedeal_engine.position import after
from tests.web.table.deals import RELAXED, TAP_LINE, TAP_SEED, position
from tests.web.table.predictions import along, predictions


async def test_a_finish_is_offered_only_where_it_wins(visit):
    dice = random.Random(2)
    open_table = position(RELAXED, TAP_SEED, TAP_LINE)
    cases = []
    for draw_size, redeals in ((1, True), (3, True), (1, False)):
        for _ in range(60):
            # The ends of the columns go back to the stock and the waste, in any order.
            most = dice.randint(1, 4)
            cuts = [-dice.randint(0, most) or len(column) for column in open_table.columns]
            split = list(zip(open_table.columns, cuts, strict=True))
            talon = [code for column, cut in split for code in column[cut:]]
            dice.shuffle(talon)
            drawn = len(talon) - dice.choice((0, 0, 2))
            state = open_table._replace(
                columns=tuple(column[:cut] for column, cut in split),
                waste=tuple(talon[:drawn]),
                stock=tuple(talon[drawn:]),
                draw_size=draw_size,
                redeals=redeals,
            )
            cases += [(state, move) for move in state.moves()[:1]]
    cases += along(position(RELAXED, TAP_SEED), TAP_LINE[:40])

    offered = set()
    for (state, _), said in zip(cases, await predictions(visit, cases), strict=True):
        line = said["finish"]
        offered.add((state.draw_size, state.redeals, bool(line)))
        if state.draw_size == 1 and state.redeals:
            assert bool(line) == (not any(state.down))
        if line and state.stock:
            assert (state.draw_size, state.redeals, after(state, line).stock) == (1, True, ())
        elif line:
            assert after(state, line).won
    assert len(offered) == 6
