"""Two tabs and a second device act at random. No game goes out of reach, and no move in silence.

SAMEDEAL_WALKS sets how many seeds are walked.
"""

import os
import random
from collections import Counter, defaultdict
from contextlib import AsyncExitStack, suppress
from functools import partial

import pytest
from playwright.async_api import expect

from samedeal_server import limits
from samedeal_server.dailies.store.dailies import DailyStore
from samedeal_server.games.service.records import record_of
from tests.rigs.client import Client
from tests.rigs.serve import until
from tests.rigs.site import deal_of, running_site
from tests.web.walk.devices import Device, act, dropped

STEPS = {
    **{"move": 34, "undo": 6, "move_unheard": 3, "reload": 5, "go_offline": 6, "go_online": 7},
    **{"join_a_game": 8, "continue_from_home": 2, "new_deal": 1, "daily": 2, "restart_game": 2},
    **{"restart_server": 1, "sign_in_as_another": 2, "pass_midnight": 1},
}
TABLE = ".game[data-game]"
COME_BACK = "document.dispatchEvent(new Event('visibilitychange'))"
RANKS = {"A": "ace", "T": "10", "J": "jack", "Q": "queen", "K": "king"}
SUITS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}


class Walk:
    """Each step takes a device and one of its tabs."""

    def __init__(self, chance, serve):
        self.chance = chance
        self.serve = serve
        self.server = AsyncExitStack()
        self.site = None
        self.codes = {}  # by player
        self.tabs = []
        self.owners = {}  # of every game that came to a table
        self.shown = defaultdict(list)  # by device

    async def begin(self, browser):
        self.site = await self.server.enter_async_context(self.serve())
        await self.pin_today()
        for name in ("Ada", "Bob"):
            player = await self.site.player(name)
            self.codes[player.token] = (await player.api("POST", "me/recovery-code")).body["code"]
        ada = next(iter(self.codes))
        for tabs in (2, 1):
            device = await Device.open(browser, self.site.url)
            pages = [await device.context.new_page() for _ in range(tabs)]
            await device.sign_in(pages[0], ada, self.codes[ada])
            for page in pages:
                self.tabs.append((device, page))
                await self.daily(device, page)

    async def pin_today(self):
        daily = await self.site.services.calendar.daily("tripeaks", "today")
        await self.site.services.parts.get(DailyStore).put(
            daily, deal_of("tripeaks", "ref-0001"), True
        )

    async def sit(self, device, page, path=None):
        if not device.online:
            await device.go_online()
        if path:
            await page.goto(f"{device.url}/{path}")
        start = page.locator("[data-action=start]")
        await page.locator(TABLE).or_(start).wait_for()
        if await start.count():
            await start.click()
        self.owners[await page.locator(TABLE).get_attribute("data-game")] = device.player

    async def move(self, device, page, wish="move"):
        if shown := await act(page, wish, self.chance.random()):
            self.shown[device].append(shown)
            self.owners.setdefault(shown.game, device.player)
        # Until it is stored, or known to wait: a tap that needs a reply is given up meanwhile.
        waits = "" if device.online else "[data-waiting='']"
        await expect(page.locator(f"[data-status=sending]{waits}")).to_have_count(0)

    async def undo(self, device, page):
        await self.move(device, page, "undo")

    async def move_unheard(self, device, page):
        """The server gets it, and the line goes dead before the reply."""
        device.hears = False
        if shown := await act(page, "move", self.chance.random()):
            self.shown[device].append(shown)
        await device.go_offline()

    async def reload(self, device, page):
        had_table = await page.locator(TABLE).count()
        await page.reload()
        if had_table and device.online:
            await self.sit(device, page)

    async def go_offline(self, device, page):
        await device.go_offline()
        for _ in range(2):
            await self.move(device, page)

    async def go_online(self, device, page):
        await device.go_online()

    async def join_a_game(self, device, page):
        """Mostly the latest, so that the tabs meet."""
        games = [game for game, owner in self.owners.items() if owner == device.player]
        await self.sit(
            device, page, f"play/tripeaks?game={games[-1]}" if games else "daily/tripeaks"
        )

    async def continue_from_home(self, device, page):
        await page.goto(device.url)
        await page.locator("[data-deal=tripeaks]").wait_for()
        links = await page.locator(".game-row").all() or [page.locator("[data-deal=tripeaks]")]
        await self.sit(device, page, await self.chance.choice(links).get_attribute("href"))

    async def new_deal(self, device, page):
        await self.sit(device, page, f"play/tripeaks?seed={self.chance.random()}")

    async def daily(self, device, page):
        await self.sit(device, page, "daily/tripeaks")

    async def restart_game(self, device, page):
        await self.join_a_game(device, page)
        before = await page.locator(TABLE).get_attribute("data-game")
        await page.locator("[data-action=deal]").click()
        await page.get_by_role("dialog").get_by_role("button", name="Restart").click()
        await page.locator(f'{TABLE}:not([data-game="{before}"])').wait_for()
        await self.sit(device, page)

    async def restart_server(self, device, page):
        await self.server.aclose()
        if shown := await act(page, "move", self.chance.random()):
            self.shown[device].append(shown)
        port = int(self.site.url.rpartition(":")[2])
        self.site = await self.server.enter_async_context(self.serve(port=port))

    async def sign_in_as_another(self, device, page):
        await self.go_offline(device, page)
        [other] = self.codes.keys() - {device.player}
        await device.sign_in(page, other, self.codes[other])
        await self.join_a_game(device, page)

    async def pass_midnight(self, device, page):
        await self.site.advance(limits.DAY_MS + self.chance.choice((-23, 0)) * limits.HOUR_MS // 2)
        await self.pin_today()
        await device.tell(COME_BACK)

    async def stored(self, game):
        record = record_of(await self.site.services.games.read(game))
        return [action for action in record.moves if action not in ("hint", "resign")]

    async def unaccounted(self, device, page):
        """The actions that this device showed its player, and neither stored nor owned up to."""
        told = await dropped(page)
        return [
            shown
            for shown in self.shown[device]
            if self.owners[shown.game] == device.player
            and (await self.stored(shown.game))[shown.index : shown.index + 1] != [shown.action]
            and not any(
                game == shown.game and in_words(shown.action) in text for game, text in told
            )
        ]

    async def check(self, device, page, player):
        if device.player != player:
            await device.sign_in(page, player, self.codes[player])
        await page.goto(f"{device.url}/profile")

        async def is_accounted_for():
            return not await self.unaccounted(device, page)

        with suppress(TimeoutError):
            await until(is_accounted_for, 30)
        assert await self.unaccounted(device, page) == []
        mine = {game for game, owner in self.owners.items() if owner == player}
        assert await listed(page) >= mine
        client = await self.site.tab_of(Client(self.site.url, player))
        playing = {g for g in mine if (await client.ok("resume", game=g))["status"] == "playing"}
        await page.goto(device.url)
        assert await listed(page) >= playing


def in_words(action):
    if action in ("draw", "undo"):
        return action.title()
    return f"{RANKS.get(action[0], action[0])} of {SUITS[action[1]]}"


async def listed(page):
    await page.locator("main:not([aria-busy])").wait_for()
    rows, more = page.locator("li[data-game]"), page.get_by_role("button", name="Show more")
    while await more.count():
        count = await rows.count()
        await more.click()
        await expect(rows).not_to_have_count(count)
    return set(await rows.evaluate_all("(rows) => rows.map((row) => row.dataset.game)"))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(int(os.environ.get("SAMEDEAL_WALKS", "2"))))
async def test_every_game_stays_in_reach_with_every_move_shown_or_the_player_is_told(
    seed, browser, store, scheduler, clock
):
    chance = random.Random(seed)
    walk = Walk(chance, partial(running_site, store.url, scheduler, clock, variants="tripeaks"))
    async with walk.server:
        await walk.begin(browser)
        for step in chance.sample([*STEPS], sum(STEPS.values()), counts=STEPS.values()):
            number = chance.randrange(len(walk.tabs))
            print(step, number)
            await getattr(walk, step)(*walk.tabs[number])
        pages = dict(walk.tabs)
        for device in pages:
            await device.go_online()
        for device, page in pages.items():
            for player in sorted(walk.codes, key=lambda player: player != device.player):
                await walk.check(device, page, player)
            assert device.crashes == []
        shown = [one for some in walk.shown.values() for one in some]
        stored = {(g, *move) for g in walk.owners for move in enumerate(await walk.stored(g))}
        assert stored <= set(shown), "a move was stored that no table showed"
        assert len(stored) > 10
        print(Counter("stored" if one in stored else "told" for one in shown), len(walk.owners))
