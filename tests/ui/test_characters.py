"""What goes with a board of characters: its edges, legend, readouts, dialogs and ASCII."""

import re
from pathlib import Path

import pytest
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Size

from minesweeper_textual import ui
from minesweeper_textual.art import tiles
from minesweeper_textual.art.case import Piece
from minesweeper_textual.art.look import Look
from minesweeper_textual.art.palettes import PALETTES
from minesweeper_textual.art.skins import SKINS
from minesweeper_textual.engine.layout import Layout
from minesweeper_textual.engine.position import COVERED
from minesweeper_textual.ui.board.characters import CharacterPainter
from minesweeper_textual.ui.board.legend import odds_legend
from minesweeper_textual.ui.board.pictures import PicturePainter
from minesweeper_textual.ui.board.viewport import CELL_SIZES, Shape, TileSize, Viewport
from minesweeper_textual.ui.look.artist import Artist
from minesweeper_textual.ui.look.ascii_filter import AsciiFilter
from minesweeper_textual.ui.look.gallery import Gallery
from minesweeper_textual.ui.look.themes import GreyBlends, palette_for, textual_theme
from tests.support.games import EXPERT
from tests.support.pilot import playing, playing_ranked

RISKS = (0, 11, 12, 25, 40, 60, 100)
"""One for each label of the legend."""


def painter_for(theme="dark", *, ascii_only=False):
    return CharacterPainter(PALETTES[theme], ascii_only=ascii_only, no_colour=False)


def labels_of(legend):
    return [(legend.plain[span.start : span.end].strip(), span.style) for span in legend.spans]


def in_ascii(text):
    return AsciiFilter().apply([Segment(text)], None)[0].text


async def test_the_lower_edge_follows_the_covered_area(database):
    def edged():
        regions = map(player.view.viewport.region_of, range(9))
        corners = (each.bottom_left + player.view.region.offset for each in regions)
        return [cell for cell, (x, y) in enumerate(corners) if player.lines[y - 1][x] == "▄"]

    async with playing_ranked(database, Layout.parse("*.*\n...\n*.*")) as player:
        await player.click(1)
        assert edged() == [6, 7, 8]
        await player.click(7)
        await player.click(3)
        assert edged() == [0, 4, 6, 8]


@pytest.mark.parametrize("tile", [each.tile for each in CharacterPainter.shapes[:-1]], ids=str)
@pytest.mark.parametrize("room", [Size(40, 12), Size(9, 5)], ids=str)
def test_a_frame_fits_any_tiles_and_points_at_what_is_hidden(tile, room):
    painter, view = painter_for(), Viewport.fitting(EXPERT, room, [Shape(tile, 1, 1)])
    view.scroll(1, 1)
    top, bottom = (painter.edge(view, is_top=each)[0] for each in (True, False))
    sides = {each.text for y in range(view.rows * tile.height) for each in painter.sides(view, y)}
    assert top.cell_length == bottom.cell_length == view.size.width
    assert {*"▲▼◀▶"} <= {*top.text, *bottom.text, *sides}


def test_each_cell_size_is_larger_than_the_last():
    tiles = [painter_for().shapes_of(size)[0].tile for size in CELL_SIZES]
    assert tiles == [(2, 1), (3, 1), (5, 2), (7, 3)]


@pytest.mark.parametrize("ascii_only", [False, True])
@pytest.mark.parametrize("theme", PALETTES)
def test_the_legend_has_the_symbol_and_colour_of_each_risk(theme, ascii_only):
    painter = painter_for(theme, ascii_only=ascii_only)
    legend = odds_legend(painter)
    assert legend.cell_length <= 44
    for (label, style), percent in zip(labels_of(legend), RISKS, strict=True):
        [[tile]] = painter.lines(Look(COVERED, percent=percent), TileSize(2, 1))
        assert (label[0], style.endswith(tile.style.bgcolor.name)) == (tile.text[0], True)


def test_the_legend_for_pictures_has_their_colours_and_no_gauge():
    skin = SKINS["dark"]
    artist = Artist(Gallery((8, 16), skin.palette.background), skin, is_animated=False)
    labels = labels_of(odds_legend(PicturePainter(artist, skin.palette)))
    assert [label for label, _ in labels[1:-1]] == ["<12", "12+", "25+", "40+", "60+"]
    for (_, style), percent in zip(labels, RISKS, strict=True):
        assert style.split()[-1] in tiles.tile(Look(COVERED, percent=percent), skin, 32, 32)


@pytest.mark.parametrize("rows", [1, 2, 3])
def test_classic_digits_leave_a_gap_between_them(rows):
    width = 8 * max(rows - 1, 1)
    drawing = Piece(SKINS["classic"], width, 17 * rows, 17).display(0, "8", is_framed=True)
    digit = 52 * float(re.search(r"scale\(([\d.]+)\)", drawing)[1])  # It spans 24 to 76.
    assert digit <= 0.8 * width


async def test_in_terminal_colours_the_game_shows_around_a_dialog(database):
    async with playing(database, size=EXPERT, terminal=(120, 36)) as player:
        player.app.use_theme("terminal")
        await player.settle()
        first_line = player.lines[0]
        await player.press("space")
        await player.press("m")
        assert player.app.screen.is_modal
        assert player.lines[0] == first_line != " " * 80
        assert "░░░░" in player.text  # This is the paused board.


@pytest.mark.parametrize("theme", [name for name in PALETTES if name != "terminal"])
def test_in_256_colours_a_blend_turns_grey_and_the_themes_own_colours_stay(theme):
    def filtered(colour):
        [segment] = GreyBlends().apply([Segment(" ", Style(color=colour, bgcolor=colour))], None)
        assert segment.style.color == segment.style.bgcolor
        return segment.style.color.triplet.hex

    textual = textual_theme(theme, palette_for(theme, "256"))
    variables = textual.to_color_system().generate() | textual.variables
    names = ("accent", "error", "success", "panel", "key-face", "edge", "gold", "bronze", "clue-a")
    own = [variables[name].lower() for name in names]
    assert list(map(filtered, own)) == own
    assert filtered("#374766") == "#464646"


@pytest.mark.parametrize("key", ["m", "ctrl+p"])
async def test_in_256_colours_the_game_behind_a_dialog_fades_to_grey(database, monkeypatch, key):
    def hues_of_the_footer():
        colours = [each.style.color.triplet for each in player.strips[-1] if each.text.strip()]
        return {colour for colour in colours if len(set(colour)) > 1}

    monkeypatch.delenv("COLORTERM")
    async with playing(database) as player:
        assert hues_of_the_footer()
        await player.press(key)
        await player.sees(lambda: player.app.screen.is_modal)
        assert not hues_of_the_footer()


def test_ascii_stand_ins_keep_shapes_and_differences():
    drawn = ("╭─╮│", "▁▃▅█", "●●○○", "Level ▾", "⏎", "╸━╺")
    assert list(map(in_ascii, drawn)) == ["+-+|", "_.:=", "**..", "Level v", "<", "---"]


def test_every_symbol_in_the_screens_has_a_stand_in_that_is_no_covered_cell():
    sources = (path for path in Path(ui.__file__).parent.rglob("*.py") if path.stem != "widths")
    text = "".join(path.read_text(encoding="utf-8") for path in sources)
    stand_ins = {each: in_ascii(each) for each in re.findall("[\u00a1-\u00ff\u2000-\u2bff]", text)}
    assert {each for each, new in stand_ins.items() if not new.isascii() or new == "#"} == set()


@pytest.mark.parametrize(("percent", "drawn"), [(19, " 19"), (5, " 5%")])
def test_odds_in_narrow_cells_do_not_run_together(percent, drawn):
    [[cell]] = painter_for().lines(Look(COVERED, percent=percent), TileSize(3, 1))
    assert cell.text == drawn


def test_a_scroll_bar_shows_which_rows_are_in_view():
    view = Viewport(EXPERT, TileSize(2, 1), 1, 1, columns=30, rows=8, top=8)
    assert "".join(painter_for().sides(view, y)[1].text for y in range(8)) == "││││┃┃┃┃"


@pytest.mark.parametrize("keys", ["z", "m", "t"])
async def test_in_the_terminals_own_colours_black_is_never_bold(database, keys):
    async with playing(database) as player:
        player.app.use_theme("terminal")
        await player.press(keys)
        shown = [each.style for strip in player.strips for each in strip if each.text.strip()]
        black = [style for style in shown if style.color and style.color.number == 0]
        assert black
        assert not any(style.bold for style in black)
