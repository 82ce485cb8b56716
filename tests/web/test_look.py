"""The page's own text and controls, and the widths of names, in a real Chromium."""

from rich.cells import cell_len

from minesweeper_textual.art.palettes import PALETTES
from tests.support.browser import Tab, chromium, serving
from tests.test_names import REAL_NAMES

ADD_SIGN_IN_OFFER = """() => {
  document.body.insertAdjacentHTML(
    "beforeend", '<form id="earlier">a <button class="on">b</button><button>c</button></form>'
  );
}"""
CONTRASTS = """(selectors) => {
  const lightness = (colour) => colour.match(/[\\d.]+/g).slice(0, 3)
    .map((part) => part / 255)
    .map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4))
    .reduce((sum, part, at) => sum + part * [0.2126, 0.7152, 0.0722][at], 0.05);
  const groundOf = (element) => {
    const colour = getComputedStyle(element).backgroundColor;
    return colour === "rgba(0, 0, 0, 0)" ? groundOf(element.parentElement) : colour;
  };
  return selectors.map((selector) => {
    const element = document.querySelector(selector);
    const [ink, ground] = [getComputedStyle(element).color, groundOf(element)].map(lightness);
    return [selector, Math.max(ink / ground, ground / ink)];
  });
}"""
PARTS = ["h1", "#words", "#again", "#delay", "#field", "#clipboard span", "#clipboard input"]
PARTS += ["#earlier", "#earlier .on", "#earlier button:not(.on)"]
COLUMNS_TAKEN = """(text) => new Promise((done) => terminal.write(
  `\\x1b[1;1H${text}`, () => done(terminal.buffer.active.cursorX)
))"""


async def test_every_notice_and_field_reads_well_in_every_theme():
    with serving("--ascii") as server:
        async with chromium() as browser:
            tab = await Tab.open(await browser.new_context(), server.url)
            await tab.page.wait_for_selector("body.-first-byte")
            await tab.sees(lambda: "colours" in tab.told)
            await tab.page.evaluate(ADD_SIGN_IN_OFFER)
            for theme, palette in PALETTES.items():
                if not palette.is_terminals_own:  # The page is dark for that one.
                    colours = {name: getattr(palette, name) for name in tab.told["colours"]}
                    await tab.page.evaluate("(colours) => follow({ colours })", colours)
                    contrasts = await tab.page.evaluate(CONTRASTS, PARTS)
                    assert [each for each in contrasts if each[1] < 4.5] == [], theme


async def test_the_page_gives_a_name_the_columns_that_the_game_counts():
    names = [name for name in REAL_NAMES if "ा" not in name]  # A vowel sign needs a column more.
    names += ["👨‍👩‍👧 ☝🏽", "🇬🇧🇫🇷 1️⃣ 🫠", "🏳️‍🌈 🤷🏽‍♀️"]
    with serving("--ascii") as server:
        async with chromium() as browser:
            tab = await Tab.open(await browser.new_context(), server.url)
            await tab.page.wait_for_selector("body.-first-byte")
            taken = {name: await tab.page.evaluate(COLUMNS_TAKEN, name) for name in names}
            assert taken == {name: cell_len(name) for name in names}
