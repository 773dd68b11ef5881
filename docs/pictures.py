"""Makes the README's picture from a real server and browser.

Run `python -m docs.pictures`, with the `test` and `docs` extras installed.
"""

import asyncio
import io
import tempfile
from pathlib import Path

from PIL import Image
from playwright.async_api import Browser, async_playwright

from samedeal_engine import VARIANTS
from tests.rigs.browsers import launch_chromium
from tests.rigs.serve import Server
from tests.rigs.site import SEED, winning_line
from tests.web.table.deals import RELAXED, TAP_LINE, TAP_SEED
from tests.web.table.gestures import click_through, settled

FILE = Path(__file__).with_name("pictures") / "phone.png"
WIDTH, HEIGHT, GAP = 360, 668, 16
# Each page, and the cards to tap on it.
SCENES = {
    "": [],
    f"play/tripeaks?seed={SEED}": winning_line("tripeaks")[:12],
    f"play/{RELAXED}?seed={TAP_SEED}": TAP_LINE[:55],
    "play/freecell?seed=ms-1": ["3D", "8C", "2C", "JH", "4D", "TC", "7D", "7S"],
    f"play/pyramid?seed={SEED}": winning_line("pyramid")[:9],
}


async def photograph(browser: Browser, url: str, moves: list[str]) -> Image.Image:
    page = await browser.new_page(
        viewport={"width": WIDTH, "height": HEIGHT}, locale="en-GB", reduced_motion="reduce"
    )
    await page.goto(url, wait_until="networkidle")
    for move in moves:
        await click_through(page, [move])
        await settled(page)
        await page.wait_for_timeout(400)  # or two taps in one place would be a double tap
    await page.wait_for_function("() => !document.querySelector('.gain')")
    return Image.open(io.BytesIO(await page.screenshot())).convert("RGB")


async def main(data_dir: str) -> None:
    strip = Image.new("RGB", (len(SCENES) * (WIDTH + GAP) - GAP, HEIGHT), "white")
    async with (
        Server(data_dir, "--data-dir", data_dir, variants=",".join(VARIANTS)) as server,
        async_playwright() as playwright,
        await launch_chromium(playwright) as browser,
    ):
        for number, (path, moves) in enumerate(SCENES.items()):
            picture = await photograph(browser, f"{server.url}/{path}", moves)
            strip.paste(picture, (number * (WIDTH + GAP), 0))
    strip.quantize(256, Image.Quantize.MEDIANCUT, kmeans=3).save(FILE, optimize=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        asyncio.run(main(folder))
