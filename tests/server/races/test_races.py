import asyncio
import csv
import io

import pytest

from samedeal_engine import Record, commitment_of
from samedeal_server import limits
from samedeal_server.deals.store import PoolStore
from tests.rigs.races import LINE, SEED, has, lobby, running, until_stuck, wait


@pytest.fixture
async def pair(site):
    return await site.player("Ana"), await site.player("=Bo")


async def test_a_race_across_two_servers_goes_from_lobby_to_records(site, start_site):
    other = await start_site()
    ana, bo, watcher = await site.player("Ana"), await other.player("Bo"), await other.player()
    code = await lobby(site, ana, bo)
    seen = await watcher.ok("race.watch", race=code)
    assert [row["player"]["name"] for row in seen["standings"]] == ["Ana", "Bo"]
    assert (seen["commitment"], seen["seed"], seen["host"]) == (commitment_of(SEED), None, ana.id)

    assert (await ana.ok("race.start", race=code))["ms_left"] == limits.COUNTDOWN_MS
    early = await bo.ask("resume", game=seen["standings"][1]["game"])
    assert early["code"] == "forbidden"
    await site.advance(limits.COUNTDOWN_MS)
    games = [await ana.pushed("game"), await bo.pushed("game")]
    assert games[0]["table"] == games[1]["table"]

    await site.advance(700)
    won = await bo.play(games[1], LINE)
    live = await watcher.pushed("race", lambda race: race["standings"][0]["won"])
    assert (live["status"], live["seed"], live["standings"][0]["progress"]) == (
        "running",
        None,
        100,
    )
    for path in ("record", "replay"):
        assert (await bo.api("GET", f"games/{won['game']}/{path}")).status == 403
    await ana.play(games[0], [*LINE[:9], "resign"])

    over = await watcher.pushed("race", has("over"))
    assert over == (await site.api("GET", f"races/{code}")).body
    assert (over["seed"], [row["rank"] for row in over["standings"]]) == (SEED, [1, 2])
    for row in over["standings"]:
        replayed = Record(**await watcher.get(f"games/{row['game']}/record")).replay()
        assert (replayed.ranked.score, replayed.ranked.ms) == (row["score"], 700)
    await ana.ok("ping")
    assert {push["type"] for push in watcher.pushes + ana.pushes} == {"race"}
    assert (await bo.get("me/profile"))["races"][0]["rank"] == 1


async def test_equal_scores_order_by_time_alone_and_equal_times_share_a_rank(site):
    players = [await site.player() for _ in range(3)]
    code, games = await running(site, *players)
    await players[2].play(games[2], LINE[:9])
    await players[1].play(games[1], LINE[:9])
    await site.advance(1)
    await players[0].play(games[0], LINE[:9])
    standings = (await players[0].get(f"races/{code}"))["standings"]
    assert [row["rank"] for row in standings] == [1, 1, 3]
    assert standings[2]["player"]["id"] == players[0].id


async def test_a_running_race_refuses_all_help(site, pair):
    code, (game, _) = await running(site, *pair)
    game = await pair[0].play(game, ["draw"])
    for action in ("hint", "undo", "review"):
        assert (await pair[0].act(game, action))["code"] == "forbidden"
    for request in ("retry", "bot"):
        assert (await pair[0].ask(request, game=game["game"]))["code"] == "forbidden"
    game = await pair[0].play(game, ["resign"])
    assert not game["ranked"]["frozen"]
    assert (await pair[0].act(game, "review"))["code"] == "forbidden"
    await pair[0].ok("race.end", race=code)
    assert "review" in await pair[0].act(game, "review")


async def test_a_move_at_the_deadline_is_refused_and_the_game_expires(site, pair):
    _, (game, _) = await running(site, *pair)
    await site.advance(600_000 - 1)
    game = await pair[0].play(game, ["draw"])
    await site.advance(1)
    for action in ("draw", "hint", "undo"):
        assert (await pair[0].act(game, action))["code"] == "illegal_move"
    expired = await pair[0].ok("resume", game=game["game"])
    assert (expired["status"], expired["seq"], expired["moves"]) == ("expired", 1, [])
    assert Record(**await pair[1].get(f"games/{game['game']}/record")).replay().status == "expired"
    assert (await pair[1].pushed("race", has("over")))["ms_left"] == 0


async def test_a_race_ends_once_every_game_is_over_or_has_been_stuck_for_15_seconds(site, pair):
    code, games = await running(site, *pair)
    await pair[0].play(games[0], ["resign"])
    await until_stuck(pair[1], games[1])
    await site.advance(limits.RACE_STUCK_MS - 1)
    assert (await pair[0].get(f"races/{code}"))["status"] == "running"
    await site.advance(1)
    await pair[0].pushed("race", has("over"))


async def test_only_the_host_starts_ends_removes_or_calls_a_rematch(site, pair):
    code = await lobby(site, *pair)
    for request in ("race.start", "race.end", "race.rematch", "race.remove", "race.readmit"):
        assert (await pair[1].ask(request, race=code, player=pair[0].id))["reason"] == "not_host"
    assert (await pair[0].ask("race.end", race=code))["reason"] == "race_not_started"
    assert (await pair[0].ask("race.rematch", race=code))["reason"] == "race_not_over"


async def test_a_host_need_not_play_but_somebody_must(site, pair):
    code = await lobby(site, pair[0], play=False)
    assert (await pair[0].ask("race.start", race=code))["reason"] == "race_empty"
    await pair[1].ok("race.join", race=f" {code.lower()} ")
    assert (await pair[0].ok("race.start", race=code))["players"] == 1


async def test_a_player_who_reconnects_shows_as_dropped_and_then_has_the_same_game(site, pair):
    code, (_, game) = await running(site, *pair)
    game = await pair[1].play(game, ["draw"])
    await pair[1].close()
    await pair[0].pushed("race", lambda race: not race["standings"][1]["connected"])
    await pair[1].connect()
    assert (await pair[1].ok("race.join", race=code))["standings"][1]["connected"]
    assert await pair[1].pushed("game") == game


async def test_a_rematch_takes_in_the_latecomer_and_keeps_the_tally(site, pair):
    late, gone = await site.player("Late"), await site.player("Gone")
    code, games = await running(site, *pair, gone)
    assert (await late.ask("race.join", race=code))["code"] == "forbidden"
    await late.ok("race.watch", race=code, play_next=True)
    first = await pair[0].play(games[0], LINE)
    await gone.ok("race.leave", race=code)
    await pair[0].ok("race.end", race=code)

    await site.stock("tripeaks", "ref-0004")
    second_tab = await site.tab_of(pair[0])
    rematch, again = await asyncio.gather(
        pair[0].ok("race.rematch", race=code), second_tab.ok("race.rematch", race=code)
    )
    assert (rematch["status"], rematch["round"], again["race"]) == ("countdown", 2, rematch["race"])
    assert [row["player"]["name"] for row in rematch["standings"]] == ["Ana", "=Bo", "Late"]
    assert rematch["commitment"] != commitment_of(SEED)
    await late.ok("race.join", race=(await late.pushed("race", lambda r: r["rematch"]))["rematch"])
    await site.advance(limits.COUNTDOWN_MS)
    game = await late.pushed("game")
    while not game["score"]:
        game = await late.play(game, game["moves"][:1])
    tally = (await pair[0].ok("race.end", race=rematch["race"]))["tally"]
    assert [(row["player"]["name"], row["wins"], row["score"]) for row in tally[:2]] == [
        ("Ana", 1, first["score"]),
        ("Late", 1, 1),
    ]


async def test_results_download_as_csv_with_names_as_text(site, pair):
    code, games = await running(site, *pair)
    assert (await site.api("GET", f"races/{code}/results.csv")).status == 403
    await site.advance(83_456)
    game = await pair[1].play(games[1], LINE)
    await pair[0].ok("race.end", race=code)
    text = await pair[0].get(f"races/{code}/results.csv")
    rows = list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))
    assert [(row["name"], row["score"]) for row in rows] == [
        ("'=Bo", str(game["score"])),
        ("Ana", "0"),
    ]
    assert list(rows[0])[:7] == ["rank", "name", "player", "score", "ms", "won", "game"]
    assert [(row["time"], row["first"], row["status"]) for row in rows] == [
        ("1:23.4", "True", "cleared"),
        ("0:00.0", "False", "unfinished"),
    ]


async def test_a_full_unknown_or_abandoned_race_says_so(site, pair, store):
    code = await lobby(site, pair[0])
    for number in range(limits.RACE_PLAYERS - 1):
        await site.services.races.join(f"player{number:06}", code)
    assert (await pair[1].ask("race.join", race=code))["reason"] == "race_full"
    for unknown in ("222222", "", "{x}"):
        assert (await pair[1].ask("race.join", race=unknown))["reason"] == "no_race"
    await wait(site, 2 * limits.EMPTY_LOBBY_MS)
    await pair[1].ok("race.watch", race=code)
    await pair[0].ok("race.leave", race=code)
    await site.advance(limits.EMPTY_LOBBY_MS)
    assert (await pair[1].pushed("error"))["reason"] == "race_abandoned"
    assert (await pair[1].ask("race.join", race=code))["reason"] == "race_abandoned"
    redis = store.client()
    lifetimes = [redis.pttl(key) for key in redis.scan_iter(f"*race:{code}*")]
    assert lifetimes and all(0 < ms <= limits.DAY_MS for ms in lifetimes)


async def test_a_race_that_has_started_never_expires(site, pair, store):
    code, games = await running(site, *pair)
    await pair[0].play(games[0], LINE)
    redis = store.client()
    assert {redis.pttl(key) for key in redis.scan_iter(f"*race:{code}*")} == {-1}


async def test_a_large_races_pushes_hold_the_leaders_and_ones_own_row(site, pair):
    code = await lobby(site, pair[0])
    for number in range(limits.PUSHED_STANDINGS + 5):
        await site.services.races.join(f"player{number:06}", code)
    whole = await pair[1].ok("race.join", race=code)
    assert len(whole["standings"]) == whole["players"] == limits.PUSHED_STANDINGS + 7
    await pair[0].ok("race.start", race=code)
    pushed = await pair[1].pushed("race", has("countdown"))
    assert pushed["standings"] == [
        *whole["standings"][: limits.PUSHED_STANDINGS],
        whole["standings"][-1],
    ]
    await pair[0].ok("race.end", race=code)
    assert len((await pair[1].pushed("race", has("over")))["standings"]) == whole["players"]


async def test_links_use_the_public_url(start_site):
    site = await start_site(public_url="https://Cards.example.org/club")
    code = await lobby(site, await site.player())
    link = (await site.api("GET", f"races/{code}/link")).body
    assert link["url"] == f"https://cards.example.org/club/race/{code}"
    assert link["qr"].startswith("data:image/svg+xml")


async def test_quick_match_gathers_those_who_wait_on_any_server(site, start_site):
    other = await start_site()
    players = [await (site, other)[n % 2].player() for n in range(limits.QUICK_RACE_PLAYERS + 1)]
    races = await asyncio.gather(*(p.ok("race.quick", variant="tripeaks") for p in players))
    codes = [race["race"] for race in races]
    alone, full = sorted(set(codes), key=codes.count)
    assert (codes.count(alone), (await players[0].get(f"races/{full}"))["status"]) == (
        1,
        "countdown",
    )
    await wait(site, limits.QUICK_GATHER_MS)
    waiting = await players[0].get(f"races/{alone}")
    assert (waiting["status"], waiting["ms_left"], waiting["host"]) == ("lobby", None, None)


@pytest.mark.parametrize(("variant", "seconds"), [("klondike-draw3", 300), ("freecell", 600)])
async def test_a_quick_match_is_longer_where_nothing_is_hidden(site, variant, seconds):
    await site.stock(variant)
    assert (await (await site.player()).ok("race.quick", variant=variant))["seconds"] == seconds


async def test_a_crowd_that_asks_for_a_quick_match_at_once_uses_one_deal_a_race(site):
    players = [await site.player() for _ in range(3 * limits.QUICK_RACE_PLAYERS)]
    for _ in range(50):
        await site.stock("tripeaks", SEED)
    races = await asyncio.gather(*(p.ok("race.quick", variant="tripeaks") for p in players))
    left = await site.services.parts.get(PoolStore).size("tripeaks", races[0]["difficulty"])
    assert 50 - left == len({race["race"] for race in races}) == 3


async def test_leaving_a_quick_match_is_finishing_with_the_score_so_far(site, pair):
    await site.stock("tripeaks", SEED)
    changed_mind = await site.player()
    code = (await changed_mind.ok("race.quick", variant="tripeaks"))["race"]
    await changed_mind.ok("race.leave", race=code)
    assert (await pair[0].ok("race.quick", variant="tripeaks"))["players"] == 1
    await pair[1].ok("race.join", race=code)
    await site.advance(limits.QUICK_GATHER_MS)
    await pair[0].pushed("race", has("countdown"))
    await site.advance(limits.COUNTDOWN_MS)
    game = await pair[0].play(await pair[0].pushed("game"), LINE[:9])
    row = (await pair[0].ok("race.leave", race=code))["standings"][0]
    assert (row["status"], row["score"]) == ("resigned", game["score"])

    await pair[0].ok("race.watch", race=code)
    await pair[1].close()
    await pair[0].pushed("race", lambda race: not race["standings"][1]["connected"])
    await site.advance(limits.QUICK_LEFT_AFTER_MS)
    await pair[0].pushed("race", has("over"))
