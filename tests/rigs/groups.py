"""Groups, for the tests of their months and webhooks."""

import datetime as dt

APRIL_MS = int(dt.datetime(2027, 4, 1, tzinfo=dt.UTC).timestamp() * 1000)


async def group_of(owner, *members, name="Office"):
    group = (await owner.api("POST", "groups", {"name": name})).body
    for member in members:
        await join(member, group)
    return group


async def join(player, group):
    code = group["invite"]["url"].partition("#")[2]
    assert (await player.api("POST", "groups/join", {"code": code})).status == 200


async def leave(player, group):
    assert (await player.api("DELETE", f"groups/{group['id']}/members/{player.id}")).status == 204
