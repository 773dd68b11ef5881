"""Wrote the files beside it. It runs on release 1.0, in a checkout of commit 915816c:

    PYTHONPATH=. .venv/bin/python PATH/TO/write.py

`store.aof.gz` is the log of that release's store, `site.backup` its backup, and `answers.json.gz`
what its routes said at the end.
"""

import asyncio
import gzip
import json
import tempfile
from contextlib import closing
from pathlib import Path

from samedeal_server.workers.pool import WorkerPool

from samedeal_server import limits
from tests.rigs.admins import done, new_admin
from tests.rigs.backups import back_up
from tests.rigs.site import MONDAY, ManualClock, pin_today, running_site, winning_line
from tests.rigs.valkey import Valkey

HERE = Path(__file__).parent
LINE = winning_line("tripeaks")


async def play(site):
    """Three days of dailies, an older one, solo games, a race, a group and an admin's work."""
    admin = await new_admin(site)
    ana, bo, cheat, gone = [await site.player(name) for name in ("Ana 種", "Bo", "Cheat", "Gone")]
    await pin_today(site)
    await site.pin("tripeaks", "ref-0003", MONDAY.replace(month=2))
    await bo.play(await bo.daily(date="2027-02-01"), winning_line("tripeaks", "ref-0003"))
    for player in (ana, cheat, gone):
        await site.advance(700)
        await player.play(await player.daily(), LINE)
    lost = await bo.play(await bo.daily(), [*LINE[:5], "undo", "hint", "resign"])
    await bo.play(await bo.ok("retry", game=lost["game"]), LINE)
    await ana.play(await ana.daily("klondike-draw3"), winning_line("klondike-draw3")[:40])
    await ana.play(await ana.solo(seed="ref-0017"), LINE)
    await ana.play(await ana.solo("klondike-relaxed", seed="x"), ["draw"] * 3)
    group = (await ana.api("POST", "groups", {"name": "Family"})).body
    await bo.api("POST", "groups/join", {"code": group["invite"]["url"].partition("#")[2]})
    code = (await ana.api("POST", "me/recovery-code")).body["code"]
    await site.stock("tripeaks", "ref-0003")
    race = (await ana.ok("race.create", variant="tripeaks", seconds=60))["race"]
    await bo.ok("race.join", race=race)
    await ana.ok("race.start", race=race)
    await site.advance(limits.COUNTDOWN_MS)
    for player, moves in ((ana, 9), (bo, 4)):
        line = [*winning_line("tripeaks", "ref-0003")[:moves], "resign"]
        await player.play(await player.pushed("game"), line)
    await done(admin, "PATCH", f"players/{cheat.id}", {"hidden": True})
    await done(admin, "POST", "invitations", {"note": "Class", "uses": 3})
    await gone.api("DELETE", "me")
    for seed in ("ref-0001", "ref-0002"):
        await site.advance(limits.DAY_MS)
        await site.pin("tripeaks", seed)
        await ana.get("today")
        await ana.play(await ana.daily(), winning_line("tripeaks", seed))
    unfinished = await bo.play(await bo.daily(), winning_line("tripeaks", "ref-0002")[:6])
    await site.services.dailies.compact_closed_days()

    days = [f"daily/tripeaks/2027-03-0{day}" for day in "123"]
    own = ["today", "calendar", "calendar?month=2027-02", "me/profile", "me/data"]
    asked = [(player, path) for player in (ana, bo, cheat) for path in own]
    asked += [(ana, day + part) for day in days for part in ("", "/leaderboard", "/week")]
    asked += [(ana, f"races/{race}"), (ana, f"games/{lost['game']}/replay")]
    asked += [(ana, f"{days[0]}/leaderboard?group={group['id']}")]
    asked += [(admin, "admin/log"), (admin, "admin/invitations"), (admin, "admin/players")]
    return {
        "now_ms": site.clock.ms,
        "recovery_code": code,
        "unfinished": {"token": bo.token, "game": unfinished},
        "answers": [[player.token, path, await player.get(path)] for player, path in asked],
    }


async def main():
    with tempfile.TemporaryDirectory() as folder, closing(WorkerPool(1, 0)) as workers:
        with Valkey(folder) as store:
            # Redis expires by the real clock, so the unranked games are given a century.
            async with running_site(store.url, workers, ManualClock(), expire_days=36500) as site:
                told = await play(site)
            await back_up(store.url, HERE / "site.backup")
        [log] = Path(folder).rglob("*.incr.aof")
        (HERE / "store.aof.gz").write_bytes(gzip.compress(log.read_bytes()))
    (HERE / "answers.json.gz").write_bytes(gzip.compress(json.dumps(told).encode()))


if __name__ == "__main__":
    asyncio.run(main())
