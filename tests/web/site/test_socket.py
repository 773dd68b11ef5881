from playwright.async_api import expect

from tests.rigs.site import SEED


async def test_a_server_on_this_machine_is_reached_while_the_browser_says_offline(site, visit):
    page = await visit("learn")
    await page.add_init_script("Object.defineProperty(navigator, 'onLine', {value: false})")
    await page.goto(f"{site.url}/play/tripeaks?seed={SEED}")
    await expect(page.locator("[data-card]").first).to_be_visible()
    (first,) = site.app.sockets.peers
    ping = """async () => {
        const main = document.querySelector("script").src;
        const { request } = await import(new URL("lib/socket.js", main));
        dispatchEvent(new Event("offline"));
        return (await request({ type: "ping" })).type;
    }"""
    assert await page.evaluate(ping) == "pong"
    assert site.app.sockets.peers == {first}

    async with page.expect_websocket():
        await first.close(1001)
