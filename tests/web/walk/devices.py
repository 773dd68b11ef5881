"""A browser whose sockets can be cut, and what a player does in one of its tabs."""

from contextlib import suppress
from typing import NamedTuple

from playwright.async_api import Error

from tests.rigs.pages import PHONE

# In one go, so that no reply comes between what the table showed before and after.
ACT = """([wish, choice]) => {
  const screen = document.querySelector(".game[data-game]");
  if (!screen) return null;
  const figure = (name) => Number(screen.querySelector(`[data-figure=${name}]`).textContent);
  const rank = ({dataset}) => "A23456789TJQK".indexOf(dataset.card[0]);
  const cards = (pile) => [...screen.querySelectorAll(`[data-card][aria-label$=${pile}]`)];
  const top = screen.querySelector("[data-card][aria-label$=waste]:not([aria-hidden=true])");
  const fits = (card) => top && [1, 12].includes(Math.abs(rank(card) - rank(top)));
  const playable = cards("peaks").filter(fits);
  const card = wish === "move" && playable[Math.floor(choice * (playable.length + 0.5))];
  const action = wish === "move" ? (card?.dataset.card ?? "draw") : wish;
  const index = figure("moves");
  const button = wish === "move" ? "[data-pile=stock]" : `[data-action=${wish}]`;
  (card || screen.querySelector(button)).click();
  return figure("moves") > index ? [screen.dataset.game, index, action] : null;
}"""
SETTINGS = "localStorage.setItem('samedeal.settings', JSON.stringify({askBeforeHelp: false}))"


class Shown(NamedTuple):
    """An action that a table showed as its game's move number `index`, from 0."""

    game: str
    index: int
    action: str


class Device:
    """Pages still load while it is offline, so that a reload can be tried then."""

    def __init__(self, context, url):
        self.url = url
        self.context = context
        self.player = None
        self.online = True
        self.hears = True
        self.crashes = []
        self._sockets = []

    @classmethod
    async def open(cls, browser, url):
        size = {"width": PHONE[0], "height": PHONE[1]}
        context = await browser.new_context(viewport=size, locale="en-GB", reduced_motion="reduce")
        device = cls(context, url)
        context.on("weberror", lambda thrown: device.crashes.append(thrown.error.stack))
        await context.add_init_script(f"if (location.host) {SETTINGS}")
        await context.route_web_socket("**/ws", device._connect)
        return device

    async def _connect(self, page_side):
        if not self.online:
            return await page_side.close()
        server_side = page_side.connect_to_server()
        server_side.on_message(lambda frame: self.hears and page_side.send(frame))
        self._sockets.append(page_side)
        return None

    async def go_offline(self):
        self.online, self.hears = False, True
        while self._sockets:
            with suppress(Error):  # its page has gone
                await self._sockets.pop().close()

    async def go_online(self):
        self.online = True
        await self.tell("dispatchEvent(new Event('online'))")

    async def tell(self, script):
        for page in self.context.pages:
            with suppress(Error):  # it is between two pages
                await page.evaluate(script)

    async def sign_in(self, page, player, code):
        await page.goto(f"{self.url}/signin#{code}")
        await page.get_by_role("button", name="Sign in", exact=True).click()
        if self.player:
            await page.get_by_role("dialog").get_by_role("button").last.click()
        await page.wait_for_url("**/profile")
        self.player = player


async def act(page, wish, choice=0):
    """None unless the table showed it."""
    shown = await page.evaluate(ACT, [wish, choice])
    return shown and Shown(*shown)


async def dropped(page):
    """For each game, what the page says was dropped from it."""
    return await page.evaluate(
        """() => [...document.querySelectorAll("[data-dropped] [data-game]")]
            .map((note) => [note.dataset.game, note.textContent])
            .filter(([, text]) => text.includes(" dropped"))"""
    )
