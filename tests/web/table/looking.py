"""Whether what lies on the table can be read and reached."""

from tests.rigs.pages import resize

SMALL, TALL, SMALL_SIDEWAYS, LAPTOP = (320, 568), (390, 844), (568, 320), (1280, 720)
LONGEST_RUN = [rank + "SH"[n % 2] for n, rank in enumerate("KQJT98765432A")]

# What a finger or an eye finds at a point, and whether that is the card.
LOOKING = """
const all = (selector) => [...document.querySelectorAll(selector)];
const rect = (element) => element.getBoundingClientRect();
const shows = (box, x, y) => document.elementFromPoint(x, y) === box;
const showsAll = (box, {left, top, right, bottom}) => [left + 1, right - 1].every(
  (x) => [top + 1, bottom - 1].every((y) => shows(box, x, y)));
const free = all("[data-card]:not(.covered)");
"""
HIDDEN_INDEXES = """free.filter((box) => [...box.querySelectorAll(".card-left, .card-right")]
  .map(rect).some((glyph) => glyph.width && !showsAll(box, glyph)))
  .map((box) => box.dataset.card)"""
# The least square, from a free card's top left corner, that a finger is given.
TARGET = """Math.min(...free.map((box) => [44, 24, 0].find((size) => {
  const {left, top} = rect(box);
  return !size || showsAll(box, {left, top, right: left + size, bottom: top + size});
})))"""
OFF_THE_SCREEN = """all(".playing-card, .pile").map(rect).filter(({left, top, right, bottom}) => {
  const table = rect(all(".table")[0]);
  return left < table.left || top < table.top || right > table.right || bottom > table.bottom;
})"""
# Labels and figures that are tiny, cut short, off the screen, or on top of another.
CRAMPED = """all(".figures :is(dt, dd), .tools .tool span, .game-title > *")
  .filter((label) => rect(label.parentNode).width > 1)
  .filter((label, _, labels) => {
    const range = new Range();
    range.selectNodeContents(label);
    const text = rect(range), room = rect(label.parentNode);
    return parseFloat(getComputedStyle(label).fontSize) < 12
      || text.left < Math.max(0, room.left) - 1 || text.right > Math.min(innerWidth, room.right) + 1
      || text.bottom > Math.min(innerHeight, room.bottom) + 2;
  }).map((label) => label.textContent)"""
# Cards that are off the screen, or give a finger under 24 pixels, or are not under their centre.
OUT_OF_REACH = """() => [...document.querySelectorAll("[data-card]:not(.covered)")]
  .filter((box) => {
    const strip = box.getBoundingClientRect();
    const {left, top, right, bottom} = box.firstChild.getBoundingClientRect();
    const hit = document.elementFromPoint(strip.x + strip.width / 2, strip.y + strip.height / 2);
    return left < 0 || top < 0 || right > innerWidth || bottom > innerHeight
      || Math.min(strip.width, strip.height) < 24 || hit !== box;
  }).map((box) => box.dataset.card)"""


async def look(page, expression, size=None):
    if size:
        await resize(page, size)
    return await page.evaluate(
        f"""async () => {{
          await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
          {LOOKING} return {expression};
        }}"""
    )


def with_table(**table):
    return lambda m: m | {"table": m["table"] | table} if "table" in m else m
