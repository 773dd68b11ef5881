import asyncio
import datetime as dt

import pytest

from samedeal_server.dailies.store.dailies import DailyStore
from samedeal_server.limits import DAY_MS
from samedeal_server.players.service.respellings import is_respelling
from samedeal_server.players.store import PlayerStore
from tests.rigs.admins import done, entrant, new_admin, on_board
from tests.rigs.client import PATIENCE_SECONDS
from tests.rigs.site import MONDAY, winning_line


async def change(admin, player, **fields):
    return await done(admin, "PATCH", f"players/{player.id}", fields)


async def found(admin, query):
    return [player["name"] for player in (await done(admin, "GET", f"players?{query}"))["players"]]


async def sign_in(site, code):
    return await site.api("POST", "sessions", {"code": code})


async def test_players_are_found_by_name_id_or_standing(site):
    admin = await new_admin(site)
    await site.advance(1)
    zoe = await site.player("Zoé Martin")
    await site.advance(1)
    await change(admin, await site.player("Martina"), banned=True)
    assert await found(admin, "") == ["Martina", "Zoé Martin", "Admin"]
    assert await found(admin, "text=MARTIN") == ["Martina", "Zoé Martin"]
    assert await found(admin, "text=zoe m") == ["Zoé Martin"]
    assert await found(admin, f"text=%23{zoe.id[:4]}") == ["Zoé Martin"]
    assert await found(admin, "only=banned") == ["Martina"]
    assert await found(admin, "text=*") == []
    assert (await admin.api("PATCH", "admin/players/nobody", {})).body["reason"] == "no_player"


async def test_a_rename_obeys_the_rules_for_names_and_logs_the_old_one(site):
    admin, player = await new_admin(site), await entrant(site, "Rude", 1)
    assert (
        await admin.api("PATCH", f"admin/players/{player.id}", {"name": "\u202e"})
    ).status == 400
    await change(admin, player, name="Polite")
    assert list(await on_board(site)) == ["Polite"]
    assert (await done(admin, "GET", "log"))["entries"][0] == {
        "at_ms": site.clock.ms,
        "by": {"id": admin.id, "name": "Admin"},
        "action": "player.rename",
        "subject": player.id,
        "player": {"id": player.id, "name": "Polite"},
        "before": "Rude",
        "after": "Polite",
    }


async def test_hiding_covers_closed_days_weeks_and_later_games_and_can_be_taken_back(site):
    admin, player = await new_admin(site), await entrant(site, "Cheat", 3)
    await entrant(site, "Fair", 1)
    await site.advance(DAY_MS)
    await site.pin("tripeaks", "ref-0001")
    await change(admin, player, hidden=True)
    game = await player.play(await player.daily(), winning_line("tripeaks", "ref-0001"))
    assert await on_board(site) == {}
    assert await on_board(site, date=MONDAY) == await on_board(site, "week") == {"Fair": 1}

    await change(admin, player, hidden=False)
    assert await on_board(site) == {"Cheat": game["score"]}
    assert await on_board(site, "week") == {
        "Cheat": game["score"] + player.game["score"],
        "Fair": 1,
    }
    for date in (MONDAY, MONDAY + dt.timedelta(days=1)):
        assert (await site.services.audit.run(date)).mismatches == []


async def test_a_player_hidden_in_the_middle_of_starting_is_left_off(site, monkeypatch):
    admin, player = await new_admin(site), await site.player()
    start = site.services.parts.get(DailyStore).start

    async def hide_then_start(*arguments):
        await change(admin, player, hidden=True)
        return await start(*arguments)

    monkeypatch.setattr(site.services.parts.get(DailyStore), "start", hide_then_start)
    await player.daily()
    assert await on_board(site) == await on_board(site, "week") == {}


async def test_a_hidden_row_stays_hidden_after_its_player_is_deleted(site):
    admin, player = await new_admin(site), await entrant(site, "Cheat", 3)
    await change(admin, player, hidden=True)
    assert (await player.api("DELETE", "me")).status == 204
    for method in ("PUT", "DELETE"):
        await done(admin, method, "days/today/void")
    assert await on_board(site) == {}


async def test_a_ban_ends_open_sockets_and_can_be_lifted(site):
    admin, player = await new_admin(site), await entrant(site, "Troll", 1)
    await change(admin, player, banned=True)
    await asyncio.wait_for(player.socket.wait_closed(), PATIENCE_SECONDS)
    assert player.socket.close_code == 1008
    assert (await player.api("GET", "me/profile")).body["reason"] == "banned"
    await change(admin, player, banned=False)
    assert (await (await player.connect()).daily())["seq"] == player.game["seq"]
    assert (await admin.api("PATCH", f"admin/players/{admin.id}", {"banned": True})).status == 403


async def test_withdrawing_an_issued_code_brings_the_players_own_back(site):
    admin, player = await new_admin(site), await site.player()
    route = f"players/{player.id}/recovery-code"
    own = (await player.api("POST", "me/recovery-code")).body["code"]
    first, second = [(await done(admin, "POST", route))["code"] for _ in range(2)]
    await site.advance(1)
    assert [(await sign_in(site, code)).status for code in (own, first)] == [403, 403]
    token = (await sign_in(site, second)).body["token"]

    await done(admin, "DELETE", route)
    assert [(await sign_in(site, code)).status for code in (own, second)] == [201, 403]
    assert (await site.api("GET", "me/profile", token=token)).status == 401
    assert (await player.api("GET", "me/profile")).status == 200


async def test_withdrawing_a_code_ends_every_way_in_that_its_holder_made(site):
    admin, player = await new_admin(site), await site.player()
    route = f"players/{player.id}/recovery-code"
    own = (await player.api("POST", "me/recovery-code")).body["code"]
    issued = (await done(admin, "POST", route))["code"]
    await site.advance(1)
    token = (await sign_in(site, issued)).body["token"]
    made = (await site.api("POST", "me/recovery-code", token=token)).body["code"]
    link = (await site.api("POST", "me/device-link", token=token)).body["url"].partition("#")[2]
    await done(admin, "POST", route)

    await done(admin, "DELETE", route)
    assert (await done(admin, "GET", f"players/{player.id}"))["reissued"]
    await done(admin, "DELETE", route)
    assert [(await sign_in(site, code)).status for code in (made, link, own)] == [403, 403, 201]
    assert (await site.api("GET", "me/profile", token=token)).status == 401
    assert (await admin.api("DELETE", f"admin/{route}")).status == 403


async def test_signing_out_elsewhere_ends_the_device_links_made_before_it(site):
    player = await site.player()
    before = (await player.api("POST", "me/device-link")).body["url"]
    await player.api("DELETE", "sessions/others")
    after = (await player.api("POST", "me/device-link")).body["url"]
    codes = [url.partition("#")[2] for url in (before, after)]
    assert [(await sign_in(site, code)).status for code in codes] == [403, 201]


async def test_a_deleted_players_rows_are_hidden_and_shown_again_by_id(site):
    admin, cheat = await new_admin(site), await entrant(site, "Cheat")
    await entrant(site, "Fair", 1)
    await cheat.api("DELETE", "me")
    await site.advance(2 * DAY_MS)
    [flagged] = (await done(admin, "GET", f"days/{MONDAY}/flagged"))["flagged"]
    assert flagged["player"] == {"id": cheat.id, "name": ""}
    assert await found(admin, f"text={cheat.id}") == [""]

    assert (await change(admin, cheat, hidden=True))["hidden"]
    assert await on_board(site, date=MONDAY) == await on_board(site, "week") == {"Fair": 1}
    assert await found(admin, "only=hidden") == [""]
    await change(admin, cheat, hidden=False)
    assert list(await on_board(site, date=MONDAY)) == ["", "Fair"]
    assert (await site.services.audit.run(MONDAY)).mismatches == []

    refused = await admin.api("PATCH", f"admin/players/{cheat.id}", {"banned": True})
    assert "has been deleted" in refused.body["message"]
    assert (await admin.api("PATCH", f"admin/players/{'A' * 12}", {"hidden": True})).status == 404


async def takes(player, name):
    answer = await player.api("PATCH", "me", {"name": name})
    assert answer.status == 200 or answer.body["reason"] == "name_barred"
    return answer.status == 200


@pytest.mark.parametrize("undo", [{"allow_names": True}, {"name": "Rude"}])
async def test_a_name_that_an_admin_took_away_stays_away_until_they_undo_it(site, undo):
    admin, player = await new_admin(site), await site.player("Rude")
    assert (await change(admin, player, name="Polite"))["barred_names"] == ["Rude"]
    assert [await takes(player, name) for name in ("Rude", "Jo", "rud3")] == [False, True, False]
    assert await takes(await site.player(), "Rude")
    assert (await change(admin, player, **undo))["barred_names"] == []
    assert await takes(player, "rud3")


async def test_the_name_that_an_admin_gave_is_allowed_however_like_the_old_one(site):
    admin, player = await new_admin(site), await site.player("Tom 💩")
    await change(admin, player, name="Tom")
    assert [await takes(player, name) for name in ("Tom💩💩", "Jo", "Tom")] == [False, True, True]


async def test_a_rename_under_way_cannot_bring_back_the_name_taken_meanwhile(site, monkeypatch):
    admin, player = await new_admin(site), await site.player("Rude")
    rename = site.services.parts.get(PlayerStore).rename

    async def after_the_admin(*arguments):
        await change(admin, player, name="Polite")
        return await rename(*arguments)

    monkeypatch.setattr(site.services.parts.get(PlayerStore), "rename", after_the_admin)
    assert not await takes(player, "Rude")


def test_a_respelling_differs_only_in_case_accents_padding_repeats_or_lookalikes():
    same = ["R u.d-e", "RUUDÉ", "rud3", "Rude 2", "__rud3", "Rud\u0435", "\uff32ude", "💩Rude"]
    assert all(is_respelling(name, "Rude") for name in same)
    assert is_respelling("💩 💩", "💩💩")
    different = [("Rudy", "Rude"), ("Alice", "Al"), ("राम", "रोम"), ("💩", "🙂"), ("42", "7")]
    assert not any(is_respelling(*pair) for pair in different)
