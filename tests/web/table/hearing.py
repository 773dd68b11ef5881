"""What a screen reader says at the table."""

import pytest

RANKS = {"A": "ace", "T": "10", "J": "jack", "Q": "queen", "K": "king"}
SUITS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
LISTEN = """(log) => {
  window.heard = [];
  new MutationObserver((changes) => {
    for (const {addedNodes} of changes) for (const node of addedNodes) heard.push(node.textContent);
  }).observe(log, {childList: true});
}"""
# What a screen reader says of the focus.
FOCUS = """() => {
  const id = document.activeElement.getAttribute("aria-activedescendant");
  return document.getElementById(id).ariaLabel;
}"""


def spoken(code):
    return f"{RANKS.get(code[0], code[0])} of {SUITS[code[1]]}"


async def seek(page, key, code):
    for _ in range(14):
        if (await page.evaluate(FOCUS)).startswith(spoken(code)):
            return
        await page.keyboard.press(key)
    pytest.fail(f"{key} never reaches {code}")


def last_said(page):
    return page.get_by_role("log").locator("p").last
