from functools import partial

from samedeal_engine import Record
from samedeal_server.games.store import gamelog
from samedeal_server.limits import HUMAN_MOVE_MS, MINUTE_MS
from samedeal_server.moderation.service.pace import move_ms
from tests.engine.layouts import acted, deal
from tests.rigs.admins import done, entrant, new_admin
from tests.rigs.site import SEED, winning_line

KLONDIKE = "klondike-relaxed"


def log_of(variant, moves, times_ms):
    header = gamelog.Header("p", variant, SEED, 0, ranked=True)
    return header.encode() + "".join(map(partial(gamelog.encode, variant), moves, times_ms))


async def test_only_results_faster_than_a_person_are_flagged_until_their_player_is_hidden(site):
    admin = await new_admin(site)
    bot = await entrant(site, "Bot", ms_a_move=HUMAN_MOVE_MS - 1)
    await entrant(site, "Quick", ms_a_move=HUMAN_MOVE_MS)
    await entrant(site, "Lucky start", moves=4)
    [flag] = (await done(admin, "GET", "days/today/flagged"))["flagged"]
    assert (flag["game"], flag["move_ms"]) == (bot.game["game"], HUMAN_MOVE_MS - 1)
    await done(admin, "PATCH", f"players/{bot.id}", {"hidden": True})
    assert (await done(admin, "GET", "days/today/flagged"))["flagged"] == []


def test_a_long_wait_does_not_excuse_a_burst():
    line = winning_line("tripeaks")
    assert move_ms(log_of("tripeaks", line, [10 * MINUTE_MS] + [20] * len(line))) == 20


def test_auto_finish_and_quick_draws_do_not_count():
    line = winning_line(KLONDIKE)
    steps = list(Record(KLONDIKE, SEED, line).steps())
    # A time of its own for each move, so that counting any other would shift the median.
    times_ms = [
        1000 + n if any(step.position.down) and line[n] != "draw" else 0
        for n, step in enumerate(steps[:-1])
    ]
    all_seen = next(step.seq for step in steps if step.seen == steps[-1].seen)
    assert len(line) - all_seen > 10
    whole = move_ms(log_of(KLONDIKE, line, times_ms))
    assert whole == move_ms(log_of(KLONDIKE, line[:all_seen], times_ms)) > 1000


def test_a_game_that_hides_nothing_is_timed_by_the_moves_that_the_table_cannot_make():
    line = winning_line("freecell")
    assert move_ms(log_of("freecell", line, [20] * len(line))) == 20
    assert move_ms(log_of("freecell", line, [0 if m[-1] == "F" else 900 for m in line])) == 900


def test_a_look_through_the_whole_stock_first_does_not_excuse_a_burst():
    game = acted(deal("pyramid", SEED), look := ["draw"] * 24 + ["redeal"])
    while game.moves():
        game = game.act(game.moves()[0])
    line = game.line
    assert move_ms(log_of("pyramid", line, [1000] * len(look) + [20] * len(line))) == 20
