import datetime as dt

from samedeal_engine import Record
from samedeal_server import limits
from samedeal_server.boards.socket import BoardTopic
from samedeal_server.ids import DailyId
from samedeal_server.limits import BOARD_PAGE, DAY_MS
from samedeal_server.redis import keys
from tests.rigs.backups import back_up, restore_into
from tests.rigs.site import MONDAY, SEED, running_site, winning_line
from tests.rigs.valkey import Valkey

BOARD = "daily/tripeaks/today/leaderboard"
LINE = winning_line("tripeaks")
# How many moves of the line reach its first score, its second, and so on.
SCORING = [n + 1 for n, move in enumerate(LINE) if move != "draw"]


async def entrant(site, name, plays, wait_ms=0):
    player = await site.player(name)
    game = await player.daily()
    await site.advance(wait_ms)
    await player.play(game, LINE[: SCORING[plays - 1]])
    return player


def ranked_names(board):
    return [(row["rank"], row["player"]["name"]) for row in board["entries"]]


async def test_results_order_by_score_then_steps_then_time_and_equal_ones_share_a_rank(site):
    variant = "klondike-relaxed"
    line = winning_line(variant)[:15]
    round_the_stock = ["draw"] * 24 + ["redeal"]
    for name, moves, wait_ms in [
        ("wasteful", [*round_the_stock, "draw", "undo", *line], 0),
        ("slow", line, 9),
        ("low", [], 0),
        ("twin", round_the_stock + line, 5),
        ("twin", line, 5),
        ("high", winning_line(variant), 99),
    ]:
        player = await site.player(name)
        game = await player.daily(variant)
        await site.advance(wait_ms)
        await player.play(game, moves)
    board = await player.get(f"daily/{variant}/today/leaderboard")
    expected = [(1, "high"), (2, "twin"), (2, "twin"), (4, "slow"), (5, "wasteful"), (6, "low")]
    assert ranked_names(board) == expected
    assert [row["won"] for row in board["entries"]] == [True] + [False] * 5
    twins = board["entries"][1:3]
    assert twins[0]["steps"] == twins[1]["steps"] == board["entries"][4]["steps"] - 1
    assert abs(twins[0]["actions"] - twins[1]["actions"]) == len(round_the_stock)
    page = await player.get(f"daily/{variant}/today/leaderboard?offset=2&limit=2")
    assert page["leader"] == board["entries"][0]
    assert (page["total"], ranked_names(page)) == (6, expected[2:4])


async def test_around_me_centres_on_the_player_and_stays_within_the_board(site):
    players = [await entrant(site, f"p{plays}", plays) for plays in range(1, 8)]
    for index, ranks in ((3, [3, 4, 5]), (6, [1, 2, 3]), (0, [5, 6, 7])):
        board = await players[index].get(f"{BOARD}?around=me&limit=3")
        assert [row["rank"] for row in board["entries"]] == ranks
    assert (await site.api("GET", f"{BOARD}?around=me")).status == 401
    assert (await players[0].get(f"{BOARD}?offset=7&limit={BOARD_PAGE + 1}"))["entries"] == []


async def test_a_board_is_pushed_to_a_watcher_on_another_server_until_unwatched(site, start_site):
    other = await start_site()
    watcher, witness = await other.player(), await other.player()
    for client in (watcher, witness):
        assert (await client.ok("board.watch", variant="tripeaks"))["total"] == 0
    player = await site.player("Zoé")
    await player.play(await player.daily(), LINE)
    board = await watcher.pushed("board", lambda board: board["entries"][0]["won"])
    assert board == await watcher.get(BOARD)
    await watcher.ok("board.unwatch", variant="tripeaks")
    await entrant(site, "second", 1)
    await witness.pushed("board", lambda board: board["total"] == 2)
    await watcher.ok("ping")
    assert all(push["total"] == 1 for push in watcher.pushes)


async def test_around_me_is_pushed_as_others_pass(site):
    me = await entrant(site, "me", 1)
    await me.ok("board.watch", variant="tripeaks", around=True)
    for plays in range(2, 10):
        await entrant(site, "other", plays)
    board = await me.pushed("board", lambda board: ranked_names(board)[-1] == (9, "me"))
    assert board["offset"] == 2


async def test_a_week_adds_up_ranked_scores_from_monday_to_sunday(site):
    player, scores, sums = await site.player(), [], []
    for seed, wait_days in ((SEED, 6), ("ref-0001", 1), ("ref-0002", 0)):
        await site.pin("tripeaks", seed)
        line = winning_line("tripeaks", seed)
        game = await player.play(await player.daily(), [*line[:15], "hint", *line[15:]])
        scores.append(game["ranked"]["score"])
        sums.append((await player.get("daily/tripeaks/today/week"))["entries"][0]["score"])
        await site.advance(wait_days * DAY_MS)
    assert min(scores) > 0
    assert sums == [scores[0], scores[0] + scores[1], scores[2]]


async def test_scores_have_a_histogram_a_median_and_my_place(site):
    empty = (await site.api("GET", "daily/tripeaks/today/scores")).body
    assert empty == {"total": 0, "median": None, "buckets": [], "mine": None, "hidden": False}
    plays = (1, 5, 10, 20, 28)
    players = [await entrant(site, "p", count) for count in plays]
    points = [Record("tripeaks", SEED, LINE[: SCORING[n - 1]]).replay().best_score for n in plays]
    scores = await players[3].get("daily/tripeaks/today/scores")
    assert (scores["total"], scores["median"]) == (5, points[2])
    assert scores["mine"] == {"rank": 2, "players": 5, "percentile": 75}
    assert scores["buckets"][-1]["high"] == points[-1]
    for bucket in scores["buckets"]:
        assert bucket["count"] == sum(bucket["low"] <= p <= bucket["high"] for p in points)
    assert sum(bucket["count"] for bucket in scores["buckets"]) == 5


async def test_a_crowd_of_idle_feeds_holds_up_no_live_board(site):
    member = await site.player()
    group = (await member.api("POST", "groups", {"name": "g"})).body["id"]
    for tab in range(10):
        idler = await site.player()
        for day in range(limits.BOARDS_PER_SOCKET):
            date = MONDAY - dt.timedelta(days=1 + tab * limits.BOARDS_PER_SOCKET + day)
            await idler.ok("board.watch", variant="tripeaks", date=str(date))
    await member.ok("board.watch", variant="tripeaks", group=group)
    await member.daily()
    await site.advance(limits.MINUTE_MS)  # so that all the others are due to be read again
    await site.app.feed.push_changes(BoardTopic)
    await member.ok("ping")
    assert [board["total"] for board in member.pushes] == [1]


async def test_a_row_has_the_steps_and_actions_that_its_record_gives_after_a_restore_too(
    site, store, tmp_path
):
    variant, player = "klondike-draw3", await site.player()
    line = ["draw"] * 8 + ["redeal", *winning_line(variant)]
    game = await player.play(await player.daily(variant), line)
    steps = sum(move not in ("draw", "redeal") for move in line)
    assert (game["steps"], game["deal"]["ranks_by"]) == (steps, "steps")
    assert (game["ranked"]["steps"], game["ranked"]["actions"]) == (steps, len(line))
    await back_up(store.url, tmp_path / "backup")
    with Valkey(tmp_path, durable=False) as other:
        await restore_into(other.url, tmp_path / "backup")
        async with running_site(other.url, site.services.scheduler, site.clock) as restored:
            board = (await restored.api("GET", f"daily/{variant}/today/leaderboard")).body
            assert [(r["steps"], r["actions"]) for r in board["entries"]] == [(steps, len(line))]
            assert await restored.services.audit.run(MONDAY) == (1, [])
            other.call("HSET", keys.of_daily(DailyId(variant, MONDAY)).actions, player.id, 3)
            [mismatch] = (await restored.services.audit.run(MONDAY)).mismatches
            assert mismatch.problem.startswith("The row says 3 actions")


async def test_a_win_with_help_is_marked_and_hiding_is_visible_and_can_be_taken_back(site):
    fair, helped = await entrant(site, "fair", 28), await site.player("helped")
    await helped.play(await helped.daily(), [*LINE[:3], "hint", *LINE[3:]])
    rows = (await fair.get(BOARD))["entries"]
    assert [(row["won"], row["helped"]) for row in rows] == [(True, False), (True, True)]
    assert await site.services.audit.run(MONDAY) == (2, [])
    for hidden in (True, False):
        await site.services.hiding.set_hidden(fair.id, hidden)
        assert (await helped.get(BOARD))["hidden"] == hidden
        assert (await fair.get("daily/tripeaks/today/scores"))["hidden"] is hidden
        [mine] = (await fair.get("me/games"))["games"]
        assert (mine["hidden"], mine["place"] is None) == (hidden, hidden)


async def test_unwatching_today_after_midnight_ends_yesterdays_feed_and_no_earlier_one(site):
    watcher, late = await site.player(), await site.player()
    game = await late.daily()
    await watcher.ok("board.watch", variant="tripeaks")
    await watcher.ok("board.watch", variant="tripeaks", date="2027-02-28")
    await site.advance(12 * limits.HOUR_MS)
    await watcher.ok("board.unwatch", variant="tripeaks")
    watcher.pushes.clear()
    await late.play(game, LINE[:5])
    await site.app.feed.push_changes(BoardTopic)
    await watcher.ok("ping")
    assert watcher.pushes == []
    assert [str(query.daily.date) for query in site.app.feed.topics(BoardTopic)] == ["2027-02-28"]
