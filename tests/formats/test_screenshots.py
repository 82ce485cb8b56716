import random
import struct
import zlib
from contextlib import suppress
from dataclasses import replace
from io import BytesIO
from pathlib import Path

import pytest
from PIL import ExifTags, Image, ImageDraw

from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.geometry import LEVELS
from minesweeper_textual.engine.position import COVERED, FLAG, QUESTION, Position
from minesweeper_textual.engine.sketch import Edges
from minesweeper_textual.formats.positions import read_given
from minesweeper_textual.formats.screenshot import MAX_BYTES, is_picture
from minesweeper_textual.formats.screenshot.reader import read_screenshot
from tests.support.screenshots import TUNED, Theme, desktop, played, saved, screenshot, window

REAL = Path(__file__).parent / "screenshots"
SKIN, SIDE = TUNED["pale"], 20
GAME = played(LEVELS["intermediate"], random.Random(5))
# These need no font from the system.
SKINS = [name for name, skin in TUNED.items() if isinstance(skin, Theme) or skin.font == "Aileron"]


def box_of(cell):
    left, top = SIDE * 3 // 4 + cell % 16 * SIDE, (3 + cell // 16) * SIDE
    return left, top, left + SIDE, top + SIDE


def label(name):
    return Position.parse((REAL / f"{name}.txt").read_text(), 10)


def shrunk(name, scale, quality):
    picture = Image.open(REAL / f"{name}.png").convert("RGB")
    size = [round(side * scale) for side in picture.size]
    return saved(picture.resize(size, Image.Resampling.LANCZOS), quality)


def assert_reads(data, position):
    reading = read_screenshot(data)
    assert reading.size == (position.size.width, position.size.height)
    assert (reading.cells, reading.doubtful) == (position.cells, set())
    return reading


@pytest.mark.parametrize("name", SKINS)
def test_drawn_skins_are_read(name):
    position, data = screenshot(TUNED[name], SKINS.index(name))
    assert is_picture(data)
    assert_reads(data, position)


@pytest.mark.parametrize("name", ["tatham", "gnome", "gnome-dark", "characters", "framed"])
def test_real_screenshots_are_read(name):
    assert assert_reads((REAL / f"{name}.png").read_bytes(), label(name)).is_framed


@pytest.mark.parametrize(("name", "pitch"), [("tatham", 20), ("gnome", 23), ("gnome-dark", 46)])
def test_they_are_read_as_a_jpeg_with_cells_of_14_pixels(name, pitch):
    picture = Image.open(REAL / f"{name}.png").convert("RGB")
    data = saved(picture.resize([side * 14 // pitch for side in picture.size]), 80)
    assert_reads(data, label(name))


def test_a_blurred_2_is_not_taken_for_one_of_the_1s():
    reading = read_screenshot((REAL / "gnome-blurred.jpg").read_bytes())
    assert (reading.cells[8 * 16 + 6], reading.doubtful) == (2, set())


@pytest.mark.parametrize(("scale", "quality"), [(0.62, 45), (0.66, 35)])
def test_every_misread_cell_of_a_ruined_picture_is_doubtful(scale, quality):
    reading, right = read_screenshot(shrunk("gnome", scale, quality)), label("gnome").cells
    assert {at for at, shown in enumerate(right) if reading.cells[at] != shown} <= reading.doubtful


def test_a_board_cropped_to_its_cells_comes_back_with_its_groups_and_picture():
    board = window(GAME, SKIN, SIDE).crop(box_of(0)[:2] + box_of(255)[2:])
    reading = assert_reads(saved(board), GAME)
    assert reading.picture.size == pytest.approx(board.size, abs=2)
    kinds = set(zip(reading.groups, GAME.cells, strict=True))
    assert len(kinds) == len(set(reading.groups)) <= len(set(GAME.cells)) + 2


@pytest.mark.parametrize("spare", [0, 4, 12])
def test_numbers_on_a_cut_edge_may_have_their_mines_out_of_sight(spare):
    left, top, right, bottom = box_of(4 * 16 + 3)[:2] + box_of(12 * 16 + 11)[2:]
    box = (left - spare, top - spare, right + spare, bottom + spare)
    game = label("tatham")
    cells = b"".join(game.cells[row * 16 + 3 : row * 16 + 12] for row in range(4, 13))
    part = Position(LEVELS["beginner"], cells)
    assert not assert_reads(saved(window(game, SKIN, SIDE).crop(box)), part).is_framed


@pytest.mark.parametrize(
    ("name", "scale", "quality"),
    [("scrolled-phone", 1, None), ("scrolled-phone", 0.45, 70), ("scrolled-characters", 1, 70)],
)
def test_a_scrolled_board_of_a_standard_size_is_a_fragment(name, scale, quality):
    sketch, reading = read_given(shrunk(name, scale, quality))
    assert (reading.cells, reading.doubtful) == (label(name).cells, set())
    assert (sketch.is_fragment, sketch.open_edges) == (True, Edges.ALL)


def test_a_new_game_and_question_marks_are_read():
    fresh = Position(GAME.size, bytes([COVERED] * 256))
    assert assert_reads(saved(window(fresh, SKIN, SIDE)), fresh).is_framed
    asked = Position(GAME.size, GAME.cells.replace(bytes([COVERED]), bytes([QUESTION]), 3))
    assert_reads(saved(window(asked, SKIN, SIDE)), asked)


def test_a_picture_is_turned_as_its_camera_says():
    exif, turned = Image.Exif(), window(GAME, SKIN, SIDE).rotate(90, expand=True)
    exif[ExifTags.Base.Orientation] = 6
    turned.save(file := BytesIO(), "JPEG", exif=exif)
    assert_reads(file.getvalue(), GAME)


@pytest.mark.parametrize("shown", [2, COVERED])
def test_a_cell_under_a_blot_is_doubtful(shown):
    picture, cell = window(GAME, SKIN, SIDE), GAME.cells.rindex(shown)
    left, top, right, bottom = box_of(cell)
    ImageDraw.Draw(picture).line((left + 4, top + 5, right - 5, bottom - 6), "purple", 5)
    assert read_screenshot(saved(picture)).doubtful == {cell}


def test_a_flag_beside_a_zero_is_doubtful_and_so_are_those_like_it():
    cells = bytearray(label("tatham").cells)
    cells[cells.index(bytes(2))] = cells[cells.rindex(COVERED)] = FLAG
    reading = read_screenshot(saved(window(Position(GAME.size, bytes(cells)), SKIN, SIDE)))
    assert {at for at, shown in enumerate(cells) if shown == FLAG} <= reading.doubtful


def test_a_cursor_on_a_covered_corner_is_not_taken_for_a_zero():
    assert_reads((REAL / "cursor.png").read_bytes(), label("cursor"))


def test_a_zero_beside_a_covered_cell_is_itself_doubtful():
    cells = bytearray(label("tatham").cells)
    cell = cells.rindex(COVERED)
    cells[cell] = cells[cell - 1] = 0
    reading = read_screenshot(saved(window(Position(GAME.size, bytes(cells)), SKIN, SIDE)))
    assert cell in reading.doubtful


def test_a_number_that_no_layout_fits_is_doubtful():
    cells = bytearray(GAME.cells)
    cells[cell := cells.index(1)] = 8
    picture = window(Position(GAME.size, bytes(cells)), SKIN, SIDE)
    assert cell in read_screenshot(saved(picture)).doubtful


def test_a_board_whose_lines_fade_is_not_taken_for_a_smaller_one():
    skin = replace(SKIN, style="ruled", covered=SKIN.line, floor="#ffffff", window="#405060")
    position = played(LEVELS["intermediate"], random.Random(16))
    reading = read_screenshot(saved(window(position, skin, SIDE)))
    assert reading.doubtful or reading.cells == position.cells


@pytest.mark.parametrize(("scale", "quality"), [(0.376, 80), (0.426, 80), (0.5014, None)])
def test_a_scrap_of_a_shrunken_board_of_characters_is_not_accepted(scale, quality):
    with suppress(InputError):
        reading = read_screenshot(shrunk("characters-large", scale, quality))
        assert reading.doubtful or reading.size == (9, 9)


@pytest.mark.parametrize("name", ["tatham-lost", "gnome-lost", "dark"])
def test_a_lost_game_is_told_so(name):
    if name in TUNED:
        _, data = screenshot(TUNED[name], 0, is_lost=True)
    else:
        data = (REAL / f"{name}.png").read_bytes()
    with pytest.raises(InputError, match="already lost"):
        read_screenshot(data)


@pytest.mark.parametrize("size", [(1, 1), (700, 45), (700, 500)])
def test_a_picture_with_no_board_is_told_so(size):
    with pytest.raises(InputError, match="No Minesweeper board"):
        read_screenshot(saved(desktop(size, random.Random(1))))


@pytest.mark.parametrize("quality", [None, 80])
def test_a_cut_file_is_called_damaged(quality):
    data = saved(window(GAME, SKIN, SIDE), quality)
    for length in (9, 40, len(data) // 2):
        with pytest.raises(InputError, match="damaged"):
            read_screenshot(data[:length])


@pytest.mark.parametrize("side", [6_001, 10_000, 60_000])
def test_too_many_pixels_are_refused_from_the_header_alone(side):
    data = saved(Image.new("RGB", (1, 1)))
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    with pytest.raises(InputError, match="36,000,000 pixels"):
        read_screenshot(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:])


def test_too_many_bytes_are_refused():
    with pytest.raises(InputError, match="50,000,000 bytes"):
        read_screenshot(bytes(MAX_BYTES + 1))
