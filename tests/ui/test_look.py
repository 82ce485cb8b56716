"""Contrast, and snapshots. Set TEST_UPDATE_SNAPSHOTS=1 to accept a change."""

import os
import re
import time
from collections import defaultdict
from itertools import chain, groupby, product
from pathlib import Path

import pytest
from rich.cells import cell_len
from rich.color import Color, ColorSystem

from minesweeper_textual.art.look import EXPLODED, WRONG_FLAG, Focus, Glow, Look, Mark
from minesweeper_textual.art.palettes import PALETTES
from minesweeper_textual.art.skins import SKINS
from minesweeper_textual.engine.position import COVERED, FLAG
from minesweeper_textual.ui.board.characters import CharacterPainter
from minesweeper_textual.ui.look.themes import palette_for, textual_theme
from tests.support.games import EXPERT, played_like_a_person, store
from tests.support.pilot import playing
from tests.support.services import posix_only

TILE_SIZES = list(dict.fromkeys(shape.tile for shape in CharacterPainter.shapes))
SNAPSHOTS = Path(__file__).with_name("snapshots")
OWN_COLOURS = [name for name, palette in PALETTES.items() if not palette.is_terminals_own]
XTERM = {
    "black": "#000000",
    "red": "#cd0000",
    "green": "#00cd00",
    "yellow": "#cdcd00",
    "blue": "#0000ee",
    "cyan": "#00cdcd",
    "white": "#e5e5e5",
    "bright_red": "#ff0000",
    "bright_green": "#00ff00",
    "bright_yellow": "#ffff00",
    "bright_blue": "#5c5cff",
    "bright_magenta": "#ff00ff",
    "bright_cyan": "#00ffff",
    "bright_white": "#ffffff",
}


def contrast(first, second):
    def luminance(colour):
        channels = [int(colour[at : at + 2], 16) / 255 for at in (1, 3, 5)]
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    darker, lighter = sorted(map(luminance, (first, second)))
    return lighter / darker


def as_shown(colour, colours):
    """What the terminal makes of a colour once Rich has sent it."""
    system = ColorSystem.EIGHT_BIT if colours == "256" else ColorSystem.TRUECOLOR
    return Color.parse(colour).downgrade(system).get_truecolor().hex


def too_faint(pairs, least, colours):
    ratios = {pair: contrast(*(as_shown(each, colours) for each in pair)) for pair in pairs}
    return {pair: ratio for pair, ratio in ratios.items() if ratio < least}


def painter_for(theme, colours="truecolor", *, ascii_only=False, no_colour=False):
    return CharacterPainter(palette_for(theme, colours), ascii_only=ascii_only, no_colour=no_colour)


def looks_with_a_symbol(odd=False, focus=None):
    looks = [Look(shown, odd) for shown in range(1, WRONG_FLAG + 1) if shown != COVERED]
    looks += [
        Look(1 if mark in (Mark.NUMBER, Mark.CONFLICT) else COVERED, odd, mark) for mark in Mark
    ]
    looks += [Look(1, odd, Mark.NUMBER, tag=letter) for letter in "ABCD"]
    looks += [Look(COVERED, odd, percent=percent) for percent in range(101)]
    return [look._replace(focus=focus) for look in looks]


def text_of(lines):
    return ["".join(segment.text for segment in line) for line in lines]


@pytest.mark.parametrize("colours", ["truecolor", "256"])
@pytest.mark.parametrize("theme", OWN_COLOURS)
def test_every_symbol_has_a_contrast_of_4_5(theme, colours):
    painter = painter_for(theme, colours)
    palette, states = painter.palette, product((False, True), (None, Focus.CURSOR, Focus.HOVER))
    faces = {painter.face(look) for state in states for look in looks_with_a_symbol(*state)}
    pairs = {(face.ink, face.colour) for face in faces}
    pairs |= set(product([palette.ink], (*palette.covered, *palette.heat)))
    assert too_faint(pairs, 4.5, colours) == {}


@pytest.mark.parametrize("colours", ["truecolor", "256"])
@pytest.mark.parametrize("theme", OWN_COLOURS)
def test_text_has_a_contrast_of_4_5_and_controls_of_3(theme, colours):
    textual = textual_theme(theme, palette_for(theme, colours))
    variables = textual.to_color_system().generate() | textual.variables

    def pairs(inks, grounds):
        return product(*(map(variables.get, names.split()) for names in (inks, grounds)))

    texts = chain(
        pairs("foreground text-muted accent success error", "background panel"),
        pairs("gold silver bronze", "background"),
        pairs("foreground", "key-face"),
        pairs("block-cursor-foreground", "block-cursor-background"),
        pairs("input-selection-foreground", "input-selection-background"),
        pairs("ink", "clue-a clue-b clue-c clue-d"),
    )
    controls = chain(
        pairs("edge key-face block-cursor-background", "background"),
        pairs("scrollbar scrollbar-hover", "scrollbar-background"),
    )
    assert too_faint(texts, 4.5, colours) | too_faint(controls, 3, colours) == {}


def test_the_terminals_own_colours_pair_light_with_dark():
    """Its palette is the user's, so the test takes the one that xterm starts with."""
    painter = painter_for("terminal")
    faces = set(map(painter.face, looks_with_a_symbol()))
    pairs = {(XTERM.get(face.ink, "#e5e5e5"), XTERM.get(face.colour, "#000000")) for face in faces}
    assert {pair: contrast(*pair) for pair in pairs if contrast(*pair) < 4.4} == {}


@pytest.mark.parametrize("colours", ["truecolor", "256"])
@pytest.mark.parametrize("theme", OWN_COLOURS)
def test_covered_and_open_differ_at_a_glance_even_under_the_mouse(theme, colours):
    painter = painter_for(theme, colours)
    states = list(product((False, True), (None, Focus.HOVER)))
    opened, covered = (
        {painter.face(Look(shown, odd, focus=focus)).colour for odd, focus in states}
        for shown in (0, COVERED)
    )
    assert too_faint(product(opened, covered), 1.3, colours) == {}
    assert too_faint(product(painter.palette.open, painter.palette.covered), 1.8, colours) == {}


@pytest.mark.parametrize("colours", ["truecolor", "256", "standard"])
@pytest.mark.parametrize("theme", PALETTES)
def test_the_cursor_lights_the_whole_cell_in_a_colour_of_its_own(theme, colours):
    painter = painter_for(theme, colours)
    palette = painter.palette
    assert palette.cursor not in {painter.face(look).colour for look in looks_with_a_symbol()}
    looks = [Look(0), Look(COVERED), *looks_with_a_symbol()]
    for size, look in product(TILE_SIZES, (each for each in looks if each.shown != EXPLODED)):
        lines = painter.lines(look._replace(focus=Focus.CURSOR, has_lower_edge=True), size)
        styles = {(each.style.color.name, each.style.reverse) for each in chain(*lines)}
        assert styles == {(palette.cursor, True)}
    if not palette.is_terminals_own:
        grounds = (*palette.open, *palette.covered)
        assert too_faint(product([palette.cursor], grounds), 1.2, colours) == {}


@pytest.mark.parametrize("theme", OWN_COLOURS)
def test_in_256_colours_no_colour_of_the_board_is_left_to_rounding(theme):
    painter = painter_for(theme, "256")
    glows = [Look(COVERED, glow=Glow(painter.palette.safe, each)) for each in (0.3, 0.7)]
    looks = chain(glows, *(looks_with_a_symbol(focus=focus) for focus in (None, *Focus)))
    used = set(chain(*(painter.face(look)[1:] for look in looks)))
    tinted = {each for each in used if not each[1:3] == each[3:5] == each[5:]}
    assert tinted == {as_shown(each, "256") for each in tinted}


def test_the_dark_board_has_the_chosen_numbers():
    palette = palette_for("dark", "256")
    chosen = (*palette.covered, palette.lower_edge, *palette.open, palette.cursor, palette.text)
    numbers = [Color.parse(each).downgrade(ColorSystem.EIGHT_BIT).number for each in chosen]
    assert numbers == [68, 67, 60, 235, 236, 222, 255]


@pytest.mark.parametrize("theme", OWN_COLOURS)
def test_the_chequer_survives_in_256_colours(theme):
    palette = palette_for(theme, "256")
    surfaces = map(Color.parse, (*palette.covered, *palette.open))
    assert len({each.downgrade(ColorSystem.EIGHT_BIT).number for each in surfaces}) == 4


@pytest.mark.parametrize("theme", PALETTES)
def test_with_16_colours_every_number_is_distinct(theme):
    numbers = map(Color.parse, palette_for(theme, "standard").numbers)
    assert len({each.downgrade(ColorSystem.STANDARD).number for each in numbers}) == 8


@pytest.mark.parametrize("size", TILE_SIZES, ids=str)
def test_no_state_depends_on_colour_alone(size):
    painter = painter_for("dark", no_colour=True)
    looks = [Look(shown, False) for shown in range(WRONG_FLAG + 1)]
    looks += [Look(shown, False, focus=Focus.CURSOR) for shown in (0, 1, 2, COVERED, FLAG)]
    looks += [Look(COVERED, False, percent=percent) for percent in (0, 5, 20, 30, 50, 70)]
    looks += [Look(1, False, Mark.NUMBER)]
    drawn = [
        tuple((each.text, each.style.reverse, each.style.underline) for each in chain(*lines))
        for lines in (painter.lines(look, size) for look in looks)
    ]
    assert len(set(drawn)) == len(looks)


@pytest.mark.parametrize("size", TILE_SIZES, ids=str)
@pytest.mark.parametrize("theme", ["dark", "terminal"])
def test_a_tile_fills_its_place_with_characters_that_terminals_draw(theme, size):
    painter, is_common = painter_for(theme), re.compile("[ -~\u2500-\u259f⚑✹✓✗·]*").fullmatch
    for look in chain(*(looks_with_a_symbol(focus=focus) for focus in (None, *Focus))):
        rows = text_of(painter.lines(look._replace(has_lower_edge=True), size))
        assert list(map(cell_len, rows)) == [size.width] * size.height
        assert is_common("".join(rows))


@pytest.mark.parametrize("size", TILE_SIZES, ids=str)
def test_ascii_has_one_symbol_to_a_cell_of_any_size(size):
    painter = painter_for("dark", ascii_only=True)
    drawn = [painter.lines(Look(shown, False), size) for shown in (0, 3, COVERED, FLAG)]
    assert ["".join(text_of(each)).strip() for each in drawn] == ["", "3", "#", "F"]


@pytest.mark.parametrize("theme", OWN_COLOURS)
def test_hover_shows_and_looks_like_no_mark(theme):
    painter = painter_for(theme)
    marked = {painter.face(look).colour for look in looks_with_a_symbol() if look.mark}
    for shown in (0, 2, COVERED, FLAG):
        resting, hovered = Look(shown, False), Look(shown, False, focus=Focus.HOVER)
        assert painter.face(hovered).colour not in {painter.face(resting).colour, *marked}
        for size in TILE_SIZES:
            lines = painter.lines(hovered, size)
            assert text_of(lines) == text_of(painter.lines(resting, size))
            assert not any(each.style.underline for each in chain(*lines))


def styles_of(strips):
    """For each style, the columns that have it in each row. Both count from 1."""
    places = defaultdict(lambda: defaultdict(list))
    for row, strip in enumerate(strips, 1):
        cells = [str(each.style) for each in strip for _ in range(each.cell_length)]
        for style, run in groupby(enumerate(cells, 1), key=lambda cell: cell[1]):
            first, *rest = (column for column, _ in run)
            places[style][row].append(f"{first}-{rest[-1]}" if rest else str(first))
    return "".join(
        f"{style}, row {row}: {' '.join(columns)}\n"
        for style, rows in sorted(places.items())
        for row, columns in rows.items()
    )


@pytest.fixture
def in_utc(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "UTC")
        time.tzset()
        yield
    time.tzset()


@posix_only
@pytest.mark.parametrize(
    ("name", "steps"),
    [
        ("game", [("f", " 98 ")]),
        ("menu", [("m", "Records")]),
        ("leaderboard", [("b", "Efficiency")]),
        (
            "review",
            [
                ("y", "Efficiency"),
                ("v", "chance to survive"),
                ("]", "Pause"),
            ],
        ),
    ],
)
async def test_snapshot(database, in_utc, name, steps):
    for seed in range(4):
        store(database, played_like_a_person(seed=seed), days=seed)
    async with playing(database, size=EXPERT) as player:
        for key, words in steps:
            await player.press(key)
            await player.sees(words)
        seen = "".join(f"{line.rstrip()}\n" for line in player.lines)
        seen += styles_of(player.strips)
    path = SNAPSHOTS / f"{name}.txt"
    if os.environ.get("TEST_UPDATE_SNAPSHOTS"):
        path.write_text(seen, encoding="utf-8")
    assert seen == path.read_text(encoding="utf-8")


@pytest.mark.parametrize("skin", SKINS.values(), ids=SKINS)
def test_in_pictures_too_every_number_has_a_contrast_of_4_5(skin):
    assert min(contrast(colour, skin.floor) for colour in skin.palette.numbers) >= 4.5
    assert contrast(skin.figures, skin.display) >= 4.5
