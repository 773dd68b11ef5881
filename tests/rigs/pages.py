"""What must hold of any page in a browser."""

from axe_playwright_python.base import AXE_SCRIPT

PHONE, PHONE_SIDEWAYS, DESKTOP = SIZES = ((360, 640), (640, 360), (1440, 900))

# Browsers count 127.0.0.1 as secure, so this takes away what a classroom's address would lack.
PLAIN_HTTP = """
delete Crypto.prototype.subtle;
delete Crypto.prototype.randomUUID;
delete Navigator.prototype.clipboard;
delete Navigator.prototype.share;
"""


async def axe_violations(page):
    if not await page.evaluate("'axe' in window"):
        await page.evaluate(AXE_SCRIPT)
    return await page.evaluate(
        """async () => (await axe.run({resultTypes: ["violations"]})).violations.flatMap(
            (rule) => rule.nodes.map((node) => `${rule.id} at ${node.target}: ${node.html}`))"""
    )


async def scrolls_sideways(page):
    return await page.evaluate("document.documentElement.scrollWidth > innerWidth")


async def resize(page, size):
    await page.set_viewport_size({"width": size[0], "height": size[1]})


async def come_back(*pages):
    """As when a phone wakes, or a tab is chosen again: the page asks what has changed."""
    for page in pages:
        await page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
