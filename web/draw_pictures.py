"""Redraws the PNG icons and the picture of shared links, from icon.svg and the real cards.

python web/draw_pictures.py
"""

import shutil
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

STATIC = Path(__file__).parent / "samedeal_web" / "static"
FELT = "#17684f"

# Name: pixels, the share of them that the icon takes, and whether its corners are filled.
ICONS = {
    "192": (192, 1.0, False),
    "512": (512, 1.0, False),
    "apple-touch": (180, 1.0, True),
    "maskable": (512, 0.8, True),  # a launcher may crop it to the circle of 80%
}

# No words: the picture is the same in every language, and for every site's name.
SHARE_PAGE = """
<link rel="stylesheet" href="css/base.css">
<link rel="stylesheet" href="css/cards.css">
<body style="height: 630px; overflow: hidden; background: var(--felt)">
<script type="module">
import { cardElement } from "./table/cards.js";
const fan = [[null, -14], [null, 14], ["JC", -9], ["KS", 9], ["QH", 0]];
for (const [code, degrees] of fan) {
  const holder = document.createElement("div");
  holder.style = `position: absolute; top: 85px; left: 455px; width: 290px; border-radius: 24px;
    transform-origin: 50% 1700px; rotate: ${degrees}deg; box-shadow: 0 6px 14px #0005`;
  holder.append(cardElement(code));
  document.body.append(holder);
}
</script>
"""


def draw_icon(page: Page, name: str, pixels: int, share: float, filled: bool) -> None:
    page.set_viewport_size({"width": pixels, "height": pixels})
    page.set_content(
        f'<body style="margin: 0; background: {FELT if filled else "none"}">'
        f'<img src="icons/icon.svg" style="display: block; width: 100%; scale: {share}">'
    )
    page.screenshot(path=STATIC / "icons" / f"{name}.png", omit_background=True)


def draw_share(page: Page) -> None:
    page.set_viewport_size({"width": 1200, "height": 630})
    page.set_content(SHARE_PAGE, wait_until="networkidle")
    page.screenshot(path=STATIC / "share.png")


def main() -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--allow-file-access-from-files"]
        )
        page = browser.new_page()
        page.goto(f"{STATIC.resolve().as_uri()}/")
        for name, shape in ICONS.items():
            draw_icon(page, name, *shape)
        draw_share(page)


if __name__ == "__main__":
    main()
