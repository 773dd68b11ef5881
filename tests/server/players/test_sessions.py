"""Whose request it is: the cookie that a site heeds, and the player whom a page names."""

import re

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus

from samedeal_server.players.caller import MOST_COOKIES
from tests.rigs.valkey import Valkey


class Browser:
    """Like a real one, it sends a host's cookies to every port."""

    def __init__(self, **cookies):
        self.cookies = cookies

    async def api(self, site, method, path, body=None):
        sent = "; ".join(f"{name}={token}" for name, token in self.cookies.items())
        answer = await site.api(method, path, body, headers={"Cookie": sent})
        for line in answer.headers.getall("Set-Cookie", ()):
            name, _, token = line.partition(";")[0].partition("=")
            self.cookies[name] = token
            if "Max-Age=0" in line:
                del self.cookies[name]
        return answer

    async def name_at(self, site):
        me = (await self.api(site, "GET", "site")).body["me"]
        return me and me["name"]


async def test_no_write_or_personal_read_goes_through_for_a_player_who_is_not_named(site):
    ada, bob = await site.player("Ada"), await site.player("Bob")
    code = (await ada.api("POST", "me/device-link")).body["url"].partition("#")[2]
    admin_code = await site.services.admins.new_code()
    requests = [
        *(("DELETE", path, None) for path in ("me", "sessions/current", "sessions/others")),
        *(("GET", path, None) for path in ("me/data", "me/profile", "today", "admin/log")),
        *((verb, path, {"name": "X"}) for verb, path in (("PATCH", "me"), ("POST", "groups"))),
        ("POST", "me/recovery-code", None),
        ("POST", "players", {}),
        ("POST", "sessions", {"code": code}),
        ("POST", "sessions/admin", {"code": admin_code}),
    ]
    for named in (ada.id, "none"):
        headers = {"Cookie": f"samedeal={bob.token}", "Samedeal-Player": named}
        for method, path, body in requests:
            answer = await site.api(method, path, body, headers=headers)
            assert (answer.status, answer.body["reason"]) == (403, "player_changed"), path
            assert "Set-Cookie" not in answer.headers

    signed_out = await site.api("POST", "players", headers={"Samedeal-Player": ada.id})
    assert signed_out.body["reason"] == "signed_out"
    headers["Samedeal-Player"] = bob.id
    assert (await site.api("POST", "sessions", {"code": code}, headers=headers)).status == 201


async def test_a_socket_opens_only_for_the_player_whom_it_names(site):
    ada, bob = await site.player("Ada"), await site.player("Bob")

    def naming(player):
        url = re.sub("^http", "ws", f"{site.url}/api/v1/ws")
        cookie = {"Cookie": f"samedeal={bob.token}"}
        return connect(url, additional_headers=cookie, subprotocols=[f"player.{player.id}"])

    with pytest.raises(InvalidStatus, match="403"):
        await naming(ada)
    async with naming(bob) as socket:
        assert socket.subprotocol == f"player.{bob.id}"


async def test_two_sites_on_one_host_leave_each_others_cookies_alone(site, start_site, tmp_path):
    ada = await site.player("Ada")
    browser = Browser(samedeal=ada.token)  # from release 1.0
    with Valkey(tmp_path, durable=False) as other_store:
        # The same address as well, as when two classes take turns on one laptop.
        other = await start_site(other_store.url, public_url=site.url)
        assert await browser.name_at(other) is None
        await browser.api(other, "POST", "players", {"name": "Bob"})
        assert [await browser.name_at(each) for each in (site, other)] == ["Ada", "Bob"]
        await browser.api(other, "DELETE", "sessions/current")
        assert [await browser.name_at(each) for each in (site, other)] == ["Ada", None]
        assert browser.cookies["samedeal"] == ada.token


async def test_a_site_keeps_its_players_when_it_moves_and_signing_out_ends_them_all(
    site, start_site
):
    browser = Browser(samedeal=(await site.player("Ada")).token)
    await browser.api(site, "POST", "players", {"name": "Bob"})
    moved = await start_site()
    assert await browser.name_at(moved) == "Bob"
    await browser.api(moved, "DELETE", "sessions/current")
    assert [await browser.name_at(each) for each in (site, moved)] == [None, None]


async def test_a_session_that_has_ended_does_not_give_way_to_the_one_that_it_replaced(site):
    browser = Browser(samedeal=(await site.player("Ada")).token)
    token = (await browser.api(site, "POST", "players", {"name": "Bob"})).body["token"]
    await site.api("DELETE", "sessions/current", token=token)
    assert await browser.name_at(site) is None


async def test_only_so_many_cookies_are_tried_and_one_name_may_come_twice(site):
    token = (await site.player()).token
    for others, status in ((MOST_COOKIES - 1, 200), (MOST_COOKIES, 401)):
        cookie = f"samedeal={token}" + "; samedeal=AAAAAAAAAAAA.x" * others
        assert (await site.api("GET", "me/profile", headers={"Cookie": cookie})).status == status
