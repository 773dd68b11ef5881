import re
from contextlib import AsyncExitStack

import pytest
from playwright.async_api import async_playwright, expect

from samedeal_server.players.caller import COOKIE
from tests.rigs.browsers import launch_chromium, launch_firefox
from tests.rigs.client import PATIENCE_SECONDS
from tests.rigs.pages import DESKTOP, PLAIN_HTTP

expect.set_options(timeout=PATIENCE_SECONDS * 1000)


@pytest.fixture(scope="session")
async def launched():
    """Gives the one browser of a kind, launched at its first use."""
    browsers = {}
    async with async_playwright() as playwright, AsyncExitStack() as stack:

        async def launched(launch):
            if launch not in browsers:
                browsers[launch] = await stack.enter_async_context(await launch(playwright))
            return browsers[launch]

        yield launched


@pytest.fixture
async def browser(request, launched):
    """Chromium, or Firefox for a test marked `firefox`."""
    is_firefox = request.node.get_closest_marker("firefox")
    browser = await launched(launch_firefox if is_firefox else launch_chromium)
    yield browser
    for context in browser.contexts:
        await context.close()


@pytest.fixture
async def visit(site, browser):
    """Opens a path, or a URL, as another device would. A console error, an uncaught exception or a
    request to another host fails the test.

    `player` is a client to be signed in as, by release 1.0's cookie; a later one is heeded only
    after `clear_cookies`.
    `refusals` are the HTTP statuses that the test means to
    provoke, which browsers log as errors. Other options go to Playwright's `new_context`.
    """
    faults = []

    async def visit(
        path, size=DESKTOP, touch=False, locale="en-GB", player=None, refusals=(), **options
    ):
        url = path if "://" in path else f"{site.url}/{path.lstrip('/')}"
        origin = re.match("[^/]+//[^/]+", url)[0]
        viewport = {"width": size[0], "height": size[1]}
        if touch:
            options["has_touch"] = True
        context = await browser.new_context(viewport=viewport, locale=locale, **options)
        await context.add_init_script(PLAIN_HTTP)
        if player:
            await context.add_cookies([{"name": COOKIE, "value": player.token, "url": origin}])

        def on_console(message):
            meant = any(re.search(f"(status of|code:) {n}", message.text) for n in refusals)
            # A page goes on trying to reconnect, whatever the browser says of the network.
            meant = meant or "ERR_INTERNET_DISCONNECTED" in message.text
            if message.type == "error" and not meant:
                faults.append(f"{message.text} ({message.location.get('url')})")

        def on_request(request):
            if not request.url.startswith((f"{origin}/", "data:", "blob:")):
                faults.append(f"a request to {request.url}")

        context.on("console", on_console)
        context.on("request", on_request)
        context.on("weberror", lambda thrown: faults.append(thrown.error.stack or thrown.error))
        page = await context.new_page()
        await page.goto(url)
        return page

    yield visit
    assert faults == []
