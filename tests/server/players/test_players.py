import pytest
from websockets.exceptions import ConnectionClosed

from samedeal_server import limits
from samedeal_server.players.service.names import clean_name
from samedeal_server.players.service.respellings import is_respelling
from samedeal_server.refusals import Refusal
from tests.rigs.site import MONDAY, winning_line


def flag_of(region):
    return "🏴" + "".join(chr(0xE0000 + ord(letter)) for letter in f"{region}\x7f")


@pytest.mark.parametrize(
    "name",
    [
        *("Zoé", "李小龍", "Владимир", "محمد", "דוד", "สมชาย", "O'Neil <b>", "Nguyễn Văn", "🂡"),
        *("علی\u200cرضا", "ශ්\u200dරී", "👩\u200d🚀", "❤\ufe0f", "x" * limits.NAME_CHARACTERS),
        *(f"Jo {flag_of('gbwls')}", "Team 7\ufe0f\u20e3", "Jo‼\ufe0f", "©\ufe0f", "☺\ufe0e", "🇧🇷"),
        *(
            "👩🏽\u200d🤝\u200d👨🏿",
            "🏳\ufe0f\u200d🌈",
            "🙂\u200d↔\ufe0f",
            "\U0001fc00",
        ),  # a coming one
        *("র\u200d্যাচেল", "অ\u200d্যানি", "ද\u200d්ධ", "അവന്\u200d", "क्\u200cष", "ប\u200c៊ី"),
        *("خانهٔ\u200cما", "ه\u200d", "ܡ\u200cܪ", "ᠭ\u180bᠠᠨ\u180eᠠ", "ᠨᠣᠮ\u202fᠤᠨ"),
        *("葛\U000e0100城", "神\ufe00田", "က\ufe00ေ"),
    ],
)
def test_a_name_may_be_in_any_script(name):
    assert clean_name(name) == name


@pytest.mark.parametrize(
    "name",
    [
        *("", "  ", "x" * (limits.NAME_CHARACTERS + 1), "a\nb", "a\tb", "\x00", "\x1b[31m"),
        *("a\u202eb", "a\u2066b", "a\u200fb", "a\u200bb", "a\u200db", "a\u00adb", "\ufeffa"),
        *("\u3164", "\u2800", "a\u2028b", "a\ufe0f", "a\U000e0041", "\u0301", "x" + "\u0301" * 9),
        *(flag_of("secret"), flag_of("gbwls")[:-1], flag_of("gbwls") + "\U000e0041", "\u200d"),
        *("a\u200cb", "😀\ufe0f\ufe0f", "😀\ufe01", "😀\u200d", "a\u180b", "a\u180eb", "\ufe0f"),
        *("葛\U000e0100\U000e0101", "a\U000e0100", "ی\u200c\u200cر", "क्\u200d\u200d", "\u061c"),
    ],
)
def test_a_name_that_hides_or_turns_text_is_refused(name):
    with pytest.raises(Refusal, match="That name cannot be used"):
        clean_name(name)


def test_selectors_and_letters_of_any_script_make_no_new_name():
    assert is_respelling("葛\U000e0100城", "葛城")
    assert is_respelling("\u13a1\u1d1c\u13a0\ua4f0", "Rude")


def test_a_name_is_tidied():
    assert clean_name("\u00a0Zoe\u0301 \u3000 B ") == "Zoé B"


async def test_a_visitor_is_a_guest_with_a_cookie_until_they_choose_a_name(site):
    answer = await site.api("POST", "players")
    cookie = answer.headers["Set-Cookie"]
    assert (answer.status, "HttpOnly" in cookie, "SameSite=Lax" in cookie) == (201, True, True)
    headers = {"Cookie": cookie.partition(";")[0]}
    assert not (await site.api("GET", "site", headers=headers)).body["me"]["named"]
    await site.api("PATCH", "me", {"name": "Zoé"}, headers=headers)
    me = (await site.api("GET", "site", headers=headers)).body["me"]
    assert (me["id"], me["name"], me["named"]) == (answer.body["player"]["id"], "Zoé", True)


async def test_no_token_or_code_is_stored_in_the_clear(site, store):
    player = await site.player()
    recovery = (await player.api("POST", "me/recovery-code")).body["code"].replace("-", "")
    device = (await player.api("POST", "me/device-link")).body["url"].partition("#")[2]
    redis = store.client()
    read = {"string": redis.get, "hash": redis.hgetall, "set": redis.smembers}
    read["list"] = lambda key: redis.lrange(key, 0, -1)
    stored = str(
        [
            (key, read.get(redis.type(key), lambda key: redis.zrange(key, 0, -1))(key))
            for key in redis.scan_iter()
        ]
    )
    assert player.id in stored
    assert not any(secret in stored for secret in (player.token.split(".")[1], recovery, device))


async def test_the_latest_recovery_code_brings_a_player_and_their_streak_back(site):
    player = await site.player()
    await player.play(await player.daily(), winning_line("tripeaks"))
    old, code = [(await player.api("POST", "me/recovery-code")).body["code"] for _ in range(2)]
    assert (await site.api("POST", "sessions", {"code": old})).body["reason"] == "bad_code"
    typed = f" {code.lower().replace('-', ' ')} "
    token = (await site.api("POST", "sessions", {"code": typed})).body["token"]
    assert (await site.api("GET", "today", token=token)).body["streak"]["current"] == 1


async def test_a_device_link_works_once_and_only_for_ten_minutes(site):
    player = await site.player()
    links = [(await player.api("POST", "me/device-link")).body["url"] for _ in range(2)]
    first, second = ({"code": link.partition("#")[2]} for link in links)
    assert (await site.api("POST", "sessions", first)).body["player"]["id"] == player.id
    assert (await site.api("POST", "sessions", first)).status == 403
    await site.advance(limits.SIGN_IN_LINK_MS)
    assert (await site.api("POST", "sessions", second)).status == 403


async def test_signing_out_other_devices_closes_their_sockets_on_any_server(site, start_site):
    shared_computer = await (await start_site()).player()
    code = (await shared_computer.api("POST", "me/recovery-code")).body
    token = (await site.api("POST", "sessions", code)).body["token"]
    assert (await site.api("DELETE", "sessions/others", token=token)).status == 204
    with pytest.raises(ConnectionClosed, match="1008"):
        await shared_computer.receive()
    assert (await shared_computer.api("GET", "me/profile")).status == 401
    assert (await site.api("DELETE", "sessions/current", token=token)).status == 204
    assert (await site.api("GET", "me/profile", token=token)).status == 401


async def test_one_session_too_many_closes_the_socket_of_the_oldest(site, monkeypatch):
    monkeypatch.setattr(limits, "SESSIONS_PER_PLAYER", 1)
    player = await site.player()
    await site.api("POST", "sessions", (await player.api("POST", "me/recovery-code")).body)
    await site.app.revocations.close_sockets()
    with pytest.raises(ConnectionClosed, match="1008"):
        await player.ask("ping")


async def test_a_download_has_every_game_and_deleting_leaves_only_a_nameless_row(site, store):
    player = await site.player("Zoé")
    daily = await player.play(await player.daily(), winning_line("tripeaks"))
    solo = await player.play(await player.solo(seed="mine"), ["draw"])
    code = (await player.api("POST", "me/recovery-code")).body
    await site.advance(limits.DAY_MS)
    records = (await player.get("me/data"))["records"]
    assert (records[daily["game"]]["score"], records[solo["game"]]["seed"]) == (
        daily["score"],
        "mine",
    )

    assert (await player.api("DELETE", "me")).status == 204
    (row,) = (await site.api("GET", f"daily/tripeaks/{MONDAY}/leaderboard")).body["entries"]
    assert (row["player"]["name"], row["score"]) == ("", daily["score"])
    assert (await site.api("GET", f"games/{daily['game']}/record")).status == 200
    assert (await site.api("GET", f"games/{solo['game']}/record")).status == 404
    assert (await site.api("POST", "sessions", code)).status == 403
    assert not list(store.client().scan_iter(f"*player:{player.id}*"))


async def test_a_solo_win_counts_once_however_often_it_is_resumed(site):
    player = await site.player()
    await player.solo(seed="abandoned")
    game = await player.play(
        await player.solo(seed="ref-0001"), winning_line("tripeaks", "ref-0001")
    )
    await (await site.tab_of(player)).ok("resume", game=game["game"])
    stats = (await player.get("me/profile"))["stats"][0]
    assert (stats["played"], stats["won"], stats["best_score"]) == (2, 1, game["score"])


async def test_a_closed_site_takes_no_new_player_and_offers_only_its_variants(site, start_site):
    closed = await start_site(signup="closed", variants="klondike-draw3", site_name="Club")
    assert (await closed.api("POST", "players")).body["reason"] == "signup_closed"
    member = await closed.tab_of(await site.player())
    assert (await member.get("site"))["name"] == "Club"
    assert [daily["variant"] for daily in (await member.get("today"))["dailies"]] == [
        "klondike-draw3"
    ]
    for request, fields in (
        ("start", {"mode": "daily"}),
        ("start", {"mode": "solo", "seed": "x"}),
        ("race.create", {"seconds": 60}),
        ("race.quick", {}),
    ):
        assert (await member.ask(request, variant="tripeaks", **fields))["reason"] == "no_variant"
