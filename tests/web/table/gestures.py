"""What a player does at the table, and sees there."""

import re

from playwright.async_api import expect

STOCK = '[data-pile="stock"]'
# Without a graphics card animation takes most of a test's time, so only some tests have it.
STILL = {"reduced_motion": "reduce"}
MOVING = {"reduced_motion": "no-preference"}
# One call in place of a locator's several: whole games are played with it.
CENTRE = """(selector) => {
  const box = document.querySelector(selector)?.getBoundingClientRect();
  return box && [box.x + box.width / 2, box.y + box.height / 2];
}"""


def card(code):
    return f'[data-card="{code}"]'


def target_of(move):
    return STOCK if move in ("draw", "redeal") else card(move[:2])


def figure(page, name):
    return page.locator(f'[data-figure="{name}"]')


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


async def centre(page, selector):
    """It waits outside the page, whose clock a test may have stopped."""
    while not (found := await page.evaluate(CENTRE, selector)):
        await page.locator(selector).first.wait_for(state="attached")
    return found


async def settled(page, status="playing"):
    """Waits until the server has answered all that the page has sent."""
    await page.locator(f'.game[data-status="{status}"]').wait_for()


async def click_through(page, moves):
    """As fast as the cards appear, without waiting for replies."""
    for move in moves:
        for part in move.split("+"):
            await page.mouse.click(*await centre(page, target_of(part)))


async def drag(page, start, by, release=True):
    await page.mouse.move(*start)
    await page.mouse.down()
    await page.mouse.move(start[0] + by[0], start[1] + by[1], steps=3)
    if release:
        await page.mouse.up()


async def drag_onto(page, code, selector):
    start, end = await centre(page, card(code)), await centre(page, selector)
    await drag(page, start, (end[0] - start[0], end[1] - start[1]))


async def cards_shown(page):
    """Each face-up card, and where it lies."""
    return await page.locator("[data-card]").evaluate_all(
        """(boxes) => boxes.map((box) => [box.dataset.card, box.offsetLeft, box.offsetTop])
            .sort()"""
    )


async def lies_in(page, code, pile):
    await expect(page.locator(card(code))).to_have_accessible_name(re.compile(f", {pile}$"))


async def switch(page, *labels):
    await button(page, "Settings").click()
    for label in labels:
        await page.get_by_label(label).click()
    await button(page, "Close").click()
