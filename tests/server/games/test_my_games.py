"""The server knows a player's games, their clocks, their ghosts and their bests."""

from samedeal_engine import Record
from samedeal_engine.solver import par
from samedeal_server import limits
from samedeal_server.games.store.games import GameStore
from tests.rigs.site import MONDAY, SEED, winning_line

LINE = winning_line("tripeaks")
WON = Record("tripeaks", SEED, LINE).replay().best_score
PUBLIC = "ref-0001"
PUBLIC_LINE = winning_line("tripeaks", PUBLIC)


async def listed(player, query=""):
    return [
        (one["kind"], one["status"]) for one in (await player.get(f"me/games?{query}"))["games"]
    ]


async def mine_today(player):
    return (await player.get("today"))["dailies"][0]["mine"]


async def test_one_list_holds_every_kind_of_game_with_its_result_in_pages(site):
    player, friend = await site.player(), await site.player()
    theirs = await friend.play(await friend.solo(seed=PUBLIC), PUBLIC_LINE)
    daily = await player.play(await player.daily(), LINE)
    await site.stock("tripeaks")
    race = await player.ok("race.create", variant="tripeaks", seconds=60)
    assert await player.get("me/games?limit=5") == await player.get("me/games")
    assert (await player.get("me/games"))["total"] == 1  # a lobby is no game yet
    await site.advance(1)
    await player.ok("retry", game=daily["game"])
    await site.advance(1)
    await player.act(await player.solo(seed="mine"), "resign")
    await site.advance(1)
    await player.solo("klondike-draw3", ghost=theirs["game"])
    await player.ok("race.start", race=race["race"])
    await site.advance(limits.COUNTDOWN_MS)
    await player.play(await player.pushed("game"), LINE[:4])
    playing = [("challenge", "playing"), ("retry", "playing"), ("race", "playing")]
    assert await listed(player, "open=true") == playing
    await site.advance(limits.MINUTE_MS)
    assert await listed(player, "open=true") == playing[:2]

    games, offset = [], 0
    while offset is not None:
        page = await player.get(f"me/games?limit=2&offset={offset}")
        games, offset = games + page["games"], page["next"]
    by_kind = {game["kind"]: game for game in games}
    assert (page["total"], len(games), len(by_kind)) == (5, 5, 5)
    assert {kind: game["seed"] for kind, game in by_kind.items() if game["seed"]} == {
        "solo": "mine",
        "challenge": PUBLIC,
    }
    assert (by_kind["daily"]["score"], by_kind["daily"]["steps"]) == (WON, len(LINE))
    assert by_kind["daily"]["place"] == by_kind["race"]["place"] == {"rank": 1, "players": 1}
    assert await listed(player, "variant=klondike-draw3") == []
    assert await listed(friend) == [("solo", "won")]


async def test_a_stuck_game_is_open_again_once_a_move_is_undone(site):
    player = await site.player()
    game = await player.solo(seed=PUBLIC)
    while game["status"] == "playing":
        game = await player.act(game, game["moves"][-1])
    assert await listed(player, "open=true") == []
    await player.act(game, "undo")
    assert await listed(player, "open=true") == [("solo", "playing")]


async def test_a_daily_leads_to_its_last_try_and_a_best_counts_help_and_retries(site):
    player = await site.player()
    first = await player.play(await player.daily(), LINE[:2])
    retry = await player.ok("retry", game=first["game"])
    retry = await player.play(retry, LINE[:20])
    mine = await mine_today(player)
    assert (mine["latest"], mine["playing"], mine["won_score"]) == (retry["game"], True, None)
    await player.play(retry, LINE[20:])
    mine = await mine_today(player)
    assert (mine["score"], mine["playing"], mine["won_score"]) == (first["score"], False, WON)
    stats = (await player.get("me/profile"))["stats"][0]
    assert (stats["best_score"], stats["fewest_steps"], stats["best_ms"]) == (WON, len(LINE), None)
    for pause_ms in (9000, 4000, 7000):
        game = await player.solo(seed=PUBLIC)
        await site.advance(pause_ms)
        await player.play(game, PUBLIC_LINE)
    stats = (await player.get("me/profile"))["stats"][0]
    assert (stats["played"], stats["won"], stats["best_ms"]) == (4, 4, 4000)


async def test_fewest_moves_and_best_time_are_those_of_a_win(site):
    player = await site.player()
    almost = par(Record("tripeaks", PUBLIC, []).replay().position).moves[:-1]
    game = await player.play(await player.solo(seed=PUBLIC), [*almost, *["undo"] * len(almost)])
    await site.advance(limits.MINUTE_MS)
    game = await player.play(game, PUBLIC_LINE)
    stats = (await player.get("me/profile"))["stats"][0]
    assert stats["best_score"] > game["score"]
    assert (stats["fewest_steps"], stats["best_ms"]) == (game["steps"], limits.MINUTE_MS)


async def test_a_game_of_a_void_day_has_no_time_left_to_count(site):
    player = await site.player()
    await player.daily()
    await site.services.voiding.set_void(MONDAY, "tripeaks", True, "")
    assert (await player.get("me/games"))["games"][0]["ms_left"] is None


async def test_yesterdays_game_is_listed_with_its_time_left_and_an_expired_one_leaves(site):
    player, idler = await site.player(), await site.player()
    await player.play(await player.daily(), LINE[:5])
    await idler.daily()
    await site.advance(12 * limits.HOUR_MS + 20 * limits.MINUTE_MS)
    [game] = (await player.get("me/games?open=true"))["games"]
    assert game["ms_left"] == 40 * limits.MINUTE_MS
    assert (await player.get("today"))["closing_ms_left"] == 40 * limits.MINUTE_MS
    await site.advance(limits.HOUR_MS)
    assert (await player.get("today"))["closing_ms_left"] is None
    placing = {"date": str(MONDAY), "rank": 1, "players": 2, "percentile": 100}
    assert await player.get("me/placings/tripeaks") == {"placings": [placing]}

    past = await player.play(await player.daily("klondike-draw1", date=str(MONDAY)), ["draw"])
    await player.ok("retry", game=past["game"])
    await site.advance(33 * limits.DAY_MS)
    await site.services.parts.get(GameStore).delete_expired()
    mine = (await player.get(f"daily/klondike-draw1/{MONDAY}"))["mine"]
    assert (mine["latest"], mine["playing"]) == (past["game"], False)
    [left] = (await player.get("me/games"))["games"]
    assert (left["game"], left["ms_left"]) == (game["game"], None)
    assert (await player.daily("klondike-draw1", date=str(MONDAY)))["seq"] == 0


async def test_an_unranked_clock_stops_while_the_player_is_away_and_a_ranked_one_does_not(site):
    player = await site.player()
    solo, daily = await player.solo(seed=PUBLIC), await player.daily()
    await site.advance(2000)
    solo = await player.act(solo, "draw")
    await site.advance(limits.HOUR_MS)
    await player.connect()
    await player.ok("resume", game=solo["game"])
    await site.advance(500)
    solo = await player.act(solo, "draw")
    assert solo["last_ms"] == 2500
    for shown_ms, kept_ms in ((4000, 4000), (10, 4000), (10**30, limits.HOUR_MS + 2500)):
        solo = await player.ok("move", game=solo["game"], seq=solo["seq"], move="draw", ms=shown_ms)
        assert solo["last_ms"] == kept_ms
    daily = await player.ok("move", game=daily["game"], seq=0, move="draw", ms=1)
    assert daily["last_ms"] == limits.HOUR_MS + 2500


async def test_a_retry_won_after_its_day_closed_is_no_streak_day_whatever_its_clock_says(site):
    player = await site.player()
    retry = await player.ok("retry", game=(await player.daily())["game"])
    retry = await player.play(retry, LINE[:-1])
    await site.advance(13 * limits.HOUR_MS)
    await player.ok("move", game=retry["game"], seq=retry["seq"], move=LINE[-1], ms=0)
    mine = (await player.get(f"daily/tripeaks/{MONDAY}"))["mine"]
    assert (mine["won"], mine["solved"]) == (False, True)


async def test_a_review_is_recorded_once_and_changes_neither_time_nor_moves(site):
    player = await site.player()
    game = before = await player.play(await player.daily(), LINE[:3])
    for _ in range(2):
        await site.advance(5000)
        await player.connect()
        game = await player.act(game, "review")
        assert (game["seq"], game["ranked"]["frozen"]) == (4, True)
        assert (game["last_ms"], game["steps"]) == (before["last_ms"], before["steps"])
    resumed = await player.ok("resume", game=game["game"], since=2)
    assert resumed["actions"] == [LINE[2], "hint"]
    replay = await player.get(f"games/{game['game']}/replay")
    assert (replay["ranked"], [f["frozen"] for f in replay["frames"]]) == (
        True,
        [False] * 4 + [True],
    )
    await site.advance(5000)
    game = await player.act(game, "hint")
    assert (await player.act(game, "review"))["seq"] == game["seq"] + 1


async def test_a_ghost_is_part_of_its_game_and_outlasts_its_sender(site):
    sender, player = await site.player("Ada"), await site.player()
    sent = await sender.solo(seed=PUBLIC)
    await site.advance(limits.HOUR_MS)
    await sender.play(sent, PUBLIC_LINE[:10])
    sent = await sender.ok("retry", game=sent["game"], depth=10)
    await site.advance(limits.HOUR_MS)
    sent = await sender.play(sent, PUBLIC_LINE[10:])
    game = await player.solo(ghost=sent["game"])
    ghost = await player.ok("ghost", game=game["game"])
    assert (ghost["player"]["name"], ghost["won"]) == ("Ada", True)
    assert (ghost["score"], ghost["steps"]) == (sent["score"], len(PUBLIC_LINE))
    assert ghost["track"][0]["ms"] > 0
    assert limits.GHOST_MOVE_MS < ghost["ms"] < 2 * limits.GHOST_MOVE_MS

    await sender.api("DELETE", "me")
    again = await player.play(await player.ok("retry", game=game["game"]), PUBLIC_LINE)
    assert again["deal"]["ghost"] == sent["game"]
    assert again["best"] == {"score": sent["score"], "steps": len(PUBLIC_LINE), "ms": 0}
    assert (await player.ok("ghost", game=again["game"]))["track"] == ghost["track"]
    gone = await player.ask("start", mode="solo", variant="tripeaks", ghost=sent["game"])
    assert gone["reason"] == "no_game"
    against_bot = await player.solo(seed=PUBLIC, ghost="bot")
    bot, ghost = [await player.ok(ask, game=against_bot["game"]) for ask in ("bot", "ghost")]
    assert (ghost["player"], ghost["score"]) == (None, bot["steps"][-1]["score"])


async def test_no_game_on_the_seed_of_an_open_daily_gives_it_away_in_any_variant(start_site):
    site = await start_site()
    await site.pin("tripeaks", SEED)
    insider, other = await site.player(), await site.player()
    games = [await insider.solo("klondike-relaxed", seed=SEED), await insider.daily()]
    for game in games:
        for route in ("record", "replay"):
            assert (await other.api("GET", f"games/{game['game']}/{route}")).status == 403
        refused = await other.ask("start", mode="solo", variant="tripeaks", ghost=game["game"])
        assert refused["reason"] == "seed_secret"
    await site.advance(13 * limits.HOUR_MS)
    assert (await other.get(f"games/{games[0]['game']}/record"))["seed"] == SEED
