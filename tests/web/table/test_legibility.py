"""The table can be read and reached: on an older iPhone, on a small phone, and under a notice."""

import re

import pytest
from playwright.async_api import expect

from tests.rigs.pages import DESKTOP, PHONE, PHONE_SIDEWAYS, axe_violations
from tests.rigs.site import SEED, winning_line
from tests.web.table.deals import RELAXED, TAP_LINE, TAP_SEED, position
from tests.web.table.gestures import STILL, STOCK, button, card, settled, switch, target_of
from tests.web.table.looking import (
    CRAMPED,
    HIDDEN_INDEXES,
    LAPTOP,
    LONGEST_RUN,
    SMALL,
    SMALL_SIDEWAYS,
    TALL,
    TARGET,
    look,
    with_table,
)

# Safari 16.0 lacks these, and drops a declaration or a query that it cannot read.
NEWER_CSS = re.compile(r"light-dark(?=\()|color-mix(?=\()|(?<!-webkit-)user-select|width(?= *[<>])")
NEWER_APIS = """
for (const name of ["toSorted", "toReversed", "toSpliced", "with"]) delete Array.prototype[name];
delete Object.groupBy, delete Map.groupBy, delete Promise.withResolvers, delete Array.fromAsync;
delete AbortSignal.any, delete URL.canParse, delete Navigator.prototype.userActivation;
delete window.requestIdleCallback, delete Element.prototype.checkVisibility;
"""


async def test_an_older_iphone_shows_opaque_cards_in_both_themes_and_plays(site, visit):
    async def as_safari_reads(route):
        response = await route.fetch()
        await route.fulfill(response=response, body=NEWER_CSS.sub("unknown", await response.text()))

    page = await visit("learn", size=TALL, touch=True, **STILL)
    await page.add_init_script(NEWER_APIS)
    await page.route("**/*.css", as_safari_reads)
    await page.goto(f"{site.url}/play/tripeaks?seed={SEED}")
    await page.tap(target_of(winning_line("tripeaks")[0]))
    await expect(button(page, "Undo")).to_be_enabled()
    face = page.locator("[data-card]:not([aria-label$=waste]) > .playing-card").first
    light, dark = "rgb(255, 254, 251)", "rgb(239, 235, 224)"
    await button(page, "Settings").click()
    for device, theme, paper in (
        ("light", "auto", light),
        ("dark", "auto", dark),
        ("dark", "light", light),
        ("light", "dark", dark),
    ):
        await page.emulate_media(color_scheme=device)
        await page.get_by_label("Theme").select_option(theme)
        await expect(face).to_have_css("background-color", paper)
    await expect(page.locator(".table")).to_have_css("user-select", "none")
    await expect(face.locator(".card-large").last).to_be_visible()


@pytest.mark.slow
async def test_a_phone_gives_each_free_card_of_the_peaks_a_finger_and_its_whole_index(sit, wire):
    seat = await sit(wire=wire, size=SMALL)
    page = seat.page
    for size, width in ((SMALL, 44), (PHONE, 50), (TALL, 54)):
        assert await look(page, TARGET, size) == 44
        assert await look(page, HIDDEN_INDEXES) == []
        assert await look(page, "Math.min(...free.map((box) => rect(box).width))") >= width
    deck = [rank + "S" for rank in "A23456789"]
    for peaks in (
        ["?"] * 9 + deck + [None] * 10,
        ["?"] * 3 + deck[:6] + [None] * 19,
        ["?"] * 9 + ["?", "AS", "?", "?", "2S", "?", "?", "3S", "4S"]
        + ["5S", None, None, "6S", None, None, "7S", None, None, None],
    ):  # fmt: skip
        wire.incoming = with_table(peaks=peaks, waste=["KH"])
        await page.reload()
        await page.locator(card("KH")).wait_for()
        for size in (SMALL, TALL):
            assert await look(page, TARGET, size) >= 24
            assert await look(page, HIDDEN_INDEXES) == []


@pytest.mark.slow
async def test_the_stock_lies_under_either_thumb_and_a_fan_shows_its_suits(sit):
    page = (await sit("klondike-draw3", moves=["draw"], size=PHONE)).page
    fan = position("klondike-draw3", SEED, ["draw"]).waste
    # Between a fanned card's left edge and the next card, a rank and a suit.
    glyphs = f"""{list(fan)}.map((code) => all(`[data-card="${{code}}"]`)[0])
      .slice(0, 2).map((box, n, boxes) => {{
        const next = rect(boxes[1]).left + n * (rect(boxes[1]).left - rect(boxes[0]).left);
        return [...box.querySelectorAll("path")].map(rect)
          .filter((glyph) => glyph.width && glyph.right <= next).length;
      }})"""
    assert await look(page, glyphs, DESKTOP) == [2, 2]
    for left_handed in (False, True):
        for width, height in (SMALL, PHONE, TALL):
            assert await look(page, glyphs, (width, height)) == [2, 2]
            stock = await page.locator(STOCK).bounding_box()
            assert stock["y"] > height * 0.7
            assert (stock["x"] if left_handed else width - stock["x"] - stock["width"]) < 12
        await switch(page, "Left-handed")


@pytest.mark.slow
async def test_no_card_hides_any_of_the_index_of_the_card_below(sit, wire):
    columns = [["9D", "8C"], LONGEST_RUN] + [[]] * 5
    wire.incoming = with_table(columns=columns, down=[0, 6] + [0] * 5)
    page = (await sit(RELAXED, wire=wire)).page
    for large in ("on", "auto"):
        await button(page, "Settings").click()
        await page.get_by_label("Large index").select_option(large)
        await button(page, "Close").click()
        for size in (DESKTOP, LAPTOP, PHONE_SIDEWAYS, TALL, PHONE, SMALL):
            assert await look(page, HIDDEN_INDEXES, size) == [], (large, size)
            assert await look(page, TARGET) >= 24, (large, size)


@pytest.mark.parametrize(
    ("locale", "variant"),
    [("fr-FR", "tripeaks"), pytest.param("pt-BR", "klondike-draw1", marks=pytest.mark.slow)],
)
@pytest.mark.slow
async def test_labels_fit_and_notices_cover_no_score_and_no_card(sit, locale, variant):
    page = (await sit(variant, locale=locale)).page
    sizes = (SMALL, SMALL_SIDEWAYS, PHONE_SIDEWAYS, (900, 600), LAPTOP)
    for size in sizes:
        assert await look(page, CRAMPED, size) == [], size
    await page.evaluate(
        """() => {
          const text = "A notice of some length, which takes two lines on the smallest phones.";
          document.querySelector("#connection").textContent = text;
          document.querySelector(".game").dataset.waiting = text;
          document.querySelector("#toasts").innerHTML = `<p class="toast">${text}</p>`;
        }"""
    )
    covered = """[...free, ...all("[data-figure], [data-pile=stock]")].filter((thing) => {
      const {top, bottom} = rect(thing), game = rect(all(".game")[0]);
      return all("#connection, .toast").some((notice) => rect(notice).bottom > top)
        || top < game.top || bottom > innerHeight
        || getComputedStyle(all(".game")[0], "::after").position !== "static";
    }).map((thing) => thing.outerHTML.slice(0, 60))"""
    for size in sizes:
        assert await look(page, covered, size) == [], size


@pytest.mark.slow
async def test_a_back_and_a_felt_are_chosen_by_their_samples_and_kept(sit):
    page = (await sit(RELAXED, TAP_SEED, TAP_LINE[:3], size=SMALL)).page
    worn = """[getComputedStyle(all(".face-down")[0], "::after").backgroundImage,
      getComputedStyle(all(".felt")[0]).backgroundColor]"""
    await button(page, "Settings").click()
    seen = []
    for names in (("Lattice", "Green"), ("Sunburst", "Blue"), ("Night", "Wine")):
        for name in names:
            await page.get_by_role("radio", name=name).check()
        seen.append(await look(page, worn))
    assert [len(set(kind)) for kind in zip(*seen, strict=True)] == [3, 3]
    await page.reload()
    await settled(page)
    assert await look(page, worn) == seen[-1]


@pytest.mark.slow
async def test_text_keeps_its_contrast_on_every_felt_in_both_themes(sit):
    page = (await sit()).page
    # axe cannot judge a gradient, so it is given the gradient's lightest colour.
    await page.locator(".felt").evaluate("(felt) => felt.style.backgroundImage = 'none'")
    for felt in ("Green", "Blue", "Wine"):
        await switch(page, felt)
        for scheme in ("light", "dark"):
            await page.emulate_media(color_scheme=scheme)
            assert await axe_violations(page) == [], (felt, scheme)


@pytest.mark.slow
async def test_practise_now_keeps_the_variant_that_the_player_came_from(site, sit):
    page = (await sit("klondike-draw3")).page
    await button(page, "Settings").click()
    await page.get_by_role("link", name="How to play").click()
    practise = page.get_by_role("link", name="Practise now")
    await expect(practise).to_have_attribute("href", "play/klondike-draw3")
    await page.goto(f"{site.url}/learn/klondike?variant=tripeaks")
    await expect(practise).to_have_attribute("href", f"play/{RELAXED}")
