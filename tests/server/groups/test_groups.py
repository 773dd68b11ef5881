import pytest

from samedeal_server import limits
from tests.rigs.site import winning_line


def code_of(group):
    return {"code": group["invite"]["url"].partition("#")[2]}


@pytest.fixture
async def family(site):
    owner, member = await site.player("Owner"), await site.player("Member")
    group = (await owner.api("POST", "groups", {"name": "Família"})).body
    joined = await member.api("POST", "groups/join", code_of(group))
    return owner, member, joined.body


async def test_a_groups_boards_hold_its_members_and_are_theirs_alone(site, family):
    owner, member, group = family
    stranger = await site.player()
    await member.ok("board.watch", variant="tripeaks", group=group["id"])
    for player, moves in ((stranger, 99), (member, 20), (owner, 10)):
        await player.play(await player.daily(), winning_line("tripeaks")[:moves])
    for board in ("leaderboard", "week"):
        path = f"daily/tripeaks/today/{board}?group={group['id']}"
        rows = (await owner.get(path))["entries"]
        assert [(row["rank"], row["player"]["name"]) for row in rows] == [
            (1, "Member"),
            (2, "Owner"),
        ]
        assert (await owner.get(f"{path}&offset=1"))["entries"] == rows[1:]
        assert (await stranger.api("GET", path)).status == 403
    await member.pushed("board", lambda board: board["total"] == 2)
    assert (await stranger.api("GET", f"groups/{group['id']}")).status == 403
    watched = await stranger.ask("board.watch", variant="tripeaks", group=group["id"])
    assert watched["code"] == "forbidden"


async def test_only_the_owner_renames_removes_and_replaces_the_link(family):
    owner, member, group = family
    path = f"groups/{group['id']}"
    for method, tail in (("PATCH", ""), ("POST", "/invite"), ("DELETE", f"/members/{owner.id}")):
        assert (await member.api(method, path + tail, {"name": "x"})).body["reason"] == "not_owner"
    await owner.api("PATCH", path, {"name": "Class 5"})
    assert (await member.get("me/profile"))["groups"] == [{"id": group["id"], "name": "Class 5"}]
    assert (await owner.api("DELETE", f"{path}/members/{member.id}")).status == 204
    assert (await member.get("me/profile"))["groups"] == []
    replaced = (await owner.api("POST", f"{path}/invite")).body
    assert (await member.api("POST", "groups/join", code_of(group))).body["reason"] == "bad_invite"
    assert (await member.api("POST", "groups/join", code_of(replaced))).status == 200


async def test_a_group_outlives_its_owner_but_not_its_last_member(family):
    owner, member, group = family
    await owner.api("DELETE", "me")
    assert (await member.get(f"groups/{group['id']}"))["owner"] == member.id
    await member.api("DELETE", f"groups/{group['id']}/members/{member.id}")
    assert (await member.api("POST", "groups/join", code_of(group))).status == 404


async def test_an_invitation_names_its_group_without_joining_or_making_a_guest(site, family):
    owner, _, group = family
    looked = await site.api("POST", "groups/invitation", code_of(group))
    assert looked.body == {"name": "Família", "members": 2, "full": False, "joined": None}
    assert "Set-Cookie" not in looked.headers
    looked = await owner.api("POST", "groups/invitation", code_of(group))
    assert looked.body["joined"] == group["id"]
    await owner.api("POST", f"groups/{group['id']}/invite")
    for code in (code_of(group), {"code": group["id"]}, {"code": ""}):
        assert (await site.api("POST", "groups/invitation", code)).body["reason"] == "bad_invite"


async def test_leaving_does_what_was_expected_or_nothing(site, family):
    owner, member, group = family
    await site.advance(1)
    newcomer = await site.player()
    await newcomer.api("POST", "groups/join", code_of(group))

    async def leave(player, expect):
        path = f"groups/{group['id']}/members/{player.id}?expect={expect}"
        return (await player.api("DELETE", path)).status

    for wrong in ("deleted", "unchanged", newcomer.id):
        assert await leave(owner, wrong) == 409
    assert await leave(newcomer, "unchanged") == 204
    assert await leave(owner, member.id) == 204
    assert await leave(member, "unchanged") == 409
    assert (await member.get(f"groups/{group['id']}?qr=false"))["owner"] == member.id
    assert await leave(member, "deleted") == 204
    assert (await member.api("GET", f"groups/{group['id']}")).status == 404
    assert await owner.get("me/groups") == {"groups": [], "removed_from": []}


async def test_a_removed_member_keeps_their_result_and_is_told_until_they_know(site, family):
    owner, member, group = family
    game = await member.play(await member.daily(), winning_line("tripeaks"))
    path, named = f"groups/{group['id']}", [{"id": group["id"], "name": "Família"}]
    await owner.api("DELETE", f"{path}/members/{member.id}")
    assert await member.get("me/groups") == {"groups": [], "removed_from": named}
    await member.api("POST", "groups/join", code_of(group))
    assert await member.get("me/groups") == {"groups": named, "removed_from": []}

    await owner.api("DELETE", f"{path}/members/{member.id}")
    await owner.api("DELETE", f"{path}/members/{owner.id}")
    await site.advance(30 * limits.DAY_MS)
    for route in ("me/groups", "me/data"):
        assert (await member.get(route))["removed_from"] == named
    [row] = (await owner.get("daily/tripeaks/2027-03-01/leaderboard"))["entries"]
    assert (await owner.get(f"games/{row['game']}/record"))["score"] == game["score"]
    await member.api("DELETE", f"me/{path}/removal")
    assert (await member.get("me/groups"))["removed_from"] == []


async def test_a_player_keeps_only_their_latest_removals(site):
    owner, member = await site.player(), await site.player()
    names = [f"Class {n}" for n in range(limits.REMOVALS_PER_PLAYER + 1)]
    for name in names:
        await site.advance(1)
        group = (await owner.api("POST", "groups", {"name": name})).body
        await member.api("POST", "groups/join", code_of(group))
        await owner.api("DELETE", f"groups/{group['id']}/members/{member.id}")
    kept = (await member.get("me/groups"))["removed_from"]
    assert [group["name"] for group in kept] == names[:0:-1]


async def test_a_second_owner_has_the_same_powers_and_is_next_in_line(site, family):
    owner, member, group = family
    await site.advance(1)
    second, stranger = await site.player(), await site.player()
    await second.api("POST", "groups/join", code_of(group))
    path = f"groups/{group['id']}"

    async def name(by, whom, method="PUT"):
        answer = (await by.api(method, f"{path}/second-owner/{whom.id}")).body
        return answer.get("reason") or answer["second_owner"]

    assert await name(member, member) == "not_owner"
    assert await name(owner, stranger) == "no_player"
    assert [await name(owner, second) for _ in range(2)] == [second.id] * 2
    assert await name(owner, member) == await name(second, owner, "DELETE") == "owners_changed"
    assert await name(owner, member, "DELETE") == second.id
    assert (await second.api("PATCH", path, {"name": "Ours"})).status == 200
    assert await name(second, second, "DELETE") is None
    assert (await second.api("PATCH", path, {"name": "Mine"})).status == 403

    await name(owner, second)
    await second.api("DELETE", f"{path}/members/{second.id}?expect=unchanged")
    assert (await second.api("POST", "groups/join", code_of(group))).body["second_owner"] is None
    await name(owner, second)
    assert (
        await owner.api("DELETE", f"{path}/members/{owner.id}?expect={second.id}")
    ).status == 204
    now = await member.get(path)
    assert (now["owner"], now["second_owner"]) == (second.id, None)


async def test_a_days_and_a_weeks_csv_are_for_members_with_names_as_text(site, family):
    owner, member, group = family
    await member.api("PATCH", "me", {"name": "=1+1"})
    await owner.play(await owner.daily(), winning_line("tripeaks")[:10])
    won = await member.play(await member.daily(), winning_line("tripeaks"))
    path = f"groups/{group['id']}/tripeaks/today"
    day, week = [(await owner.get(f"{path}/{p}.csv")).splitlines() for p in ("day", "week")]
    assert day[0] == "\ufeffrank,name,player,score,steps,actions,ms,won,helped"
    assert day[1] == f"1,'=1+1,{member.id},{won['score']},{won['seq']},{won['seq']},0,1,0"
    assert (len(day), week[1]) == (3, f"1,'=1+1,{member.id},{won['score']}")
    stranger = await site.player()
    for tail in ("day.csv", "week.csv", "month.csv", "month"):
        assert (await stranger.api("GET", f"{path}/{tail}")).status == 403
