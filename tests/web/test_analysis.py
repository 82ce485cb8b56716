"""Screenshots, grids and positions' links, in a real Chromium."""

from base64 import b64encode
from io import BytesIO

import aiohttp
from PIL import Image

from minesweeper_textual.engine.position import Position
from minesweeper_textual.engine.sketch import Edges, Sketch
from minesweeper_textual.formats.position_code import position_code_of
from minesweeper_textual.formats.screenshot import MAX_BYTES
from minesweeper_textual.hosting.web.replays import PICTURE_SIZE, picture_of, picture_of_sketch
from tests.support.browser import Tab, chromium, phone, serving
from tests.support.games import BEGINNER
from tests.support.oracle import stuck_positions

GRID = "#####\n#####\n11211\n....."
HAND_OVER = """([kind, base64, extra]) => {
    const data = new DataTransfer();
    const bytes = Uint8Array.from(atob(base64), (each) => each.charCodeAt());
    data.items.add(new File([bytes, new Uint8Array(extra)], "board.png"));
    const how = { dataTransfer: data, clipboardData: data, bubbles: true, cancelable: true };
    const Event = kind === "drop" ? DragEvent : ClipboardEvent;
    document.activeElement.dispatchEvent(new Event(kind, how));
}"""
NEVER_LOAD_SCREENSHOTS = """() => {
    const load = imageOf;
    imageOf = (svg) => (svg.includes("image/jpeg") ? new Image() : load(svg));
}"""
COUNT_INK = """(isLoaded) => {
    const [[across, down], pen] = [pictures.cell, pictures.canvas.getContext("2d")];
    let [places, inked] = [0, 0];
    for (let at = 0; at < terminal.cols * terminal.rows; at++) {
        const [x, y] = [at % terminal.cols, Math.floor(at / terminal.cols)];
        const place = pictures.placeAt(x, y);
        if (!place || Boolean(place.picture.bitmap) !== isLoaded) continue;
        places++;
        inked += pen.getImageData((x + 0.5) * across, (y + 0.5) * down, 1, 1).data[3] > 0;
    }
    return places ? inked : -1;
}"""


def screenshot():
    """It is padded, so that it travels in several parts."""
    (position,) = stuck_positions(BEGINNER, 1)
    return picture_of(position.size, position.cells) + bytes(100_000)


async def test_a_picture_is_dropped_on_the_game_and_a_grid_is_pasted_over_it():
    picture = b64encode(screenshot()).decode()
    with serving() as server:
        async with chromium() as browser:
            context = await browser.new_context(permissions=["clipboard-read", "clipboard-write"])
            tab = await Tab.open(context, server.url)
            await tab.sees("q Quit")
            await tab.page.evaluate(HAND_OVER, ["paste", picture, MAX_BYTES])
            await tab.page.get_by_text("larger than the limit of 50 MB").wait_for()
            await tab.page.evaluate(HAND_OVER, ["drop", picture, 0])
            await tab.sees("9x9 · 10 mines")
            await tab.page.evaluate("(text) => navigator.clipboard.writeText(text)", GRID)
            await tab.page.keyboard.press("Control+v")
            await tab.sees("5x4 · no total")
            await tab.page.evaluate(HAND_OVER, ["paste", picture[:400], 0])
            await tab.sees("The picture is damaged")
            await tab.page.wait_for_url("**/analyse?code=*")
            await tab.page.reload()
            await tab.sees("Row 2, column 1 is safe.")
            assert tab.errors == []


async def test_no_tile_is_left_where_a_screenshot_has_yet_to_load():
    with serving() as server:
        async with chromium() as browser:
            tab = await Tab.open(await browser.new_context(), f"{server.url}analyse")
            await tab.sees("Where is your next move?")
            await tab.page.wait_for_function(f"() => ({COUNT_INK})(true) > 0")
            await tab.page.evaluate(NEVER_LOAD_SCREENSHOTS)
            await tab.page.evaluate(HAND_OVER, ["drop", b64encode(screenshot()).decode(), 0])
            await tab.sees("Guess row")
            await tab.page.wait_for_function(f"() => ({COUNT_INK})(false) === 0", timeout=10_000)


async def test_a_phone_chooses_a_picture_with_one_tap():
    with serving() as server:
        async with chromium() as browser:
            tab = await phone(browser, server.url)
            await tab.tap_on("Menu")
            await tab.tap_on("Puzzles")
            await tab.tap_on("Analyse")
            await tab.sees("Screenshot")
            await tab.page.wait_for_selector("#chooser")
            async with tab.page.expect_file_chooser() as asked:
                await tab.tap_on("Screenshot")
            file = {"name": "board.png", "mimeType": "image/png", "buffer": screenshot()}
            await (await asked.value).set_files(file)
            await tab.sees("9x9 · 10 mines")


async def test_a_positions_link_has_a_preview_and_a_bad_one_says_so():
    code = position_code_of(Sketch.of(Position.parse(GRID, 4)))
    with serving() as server:
        async with aiohttp.ClientSession() as web:
            link = f"{server.url}position/{code}"
            assert f'og:image" content="{link}/picture.png"' in await (await web.get(link)).text()
            picture = await (await web.get(f"{link}/picture.png")).read()
            assert Image.open(BytesIO(picture)).size == PICTURE_SIZE
            refused = await web.get(link[:-1])
            assert (refused.status, "mistyped" in await refused.text()) == (404, True)


def test_a_fragments_preview_shows_which_edges_are_open():
    fragment = Sketch.parse_fragment("###\n121")
    edges = (Edges.ALL, Edges.TOP, Edges.NONE)
    pictures = {picture_of_sketch(fragment.without_total(each)) for each in edges}
    assert len(pictures) == 3
