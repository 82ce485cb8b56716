"""Contrast, and snapshots. Set TEST_UPDATE_SNAPSHOTS=1 to accept a change."""

import os
import time
from itertools import product
from pathlib import Path
from zlib import crc32

import pytest
from rich.color import Color, ColorSystem

from minesweeper_textual.engine.position import COVERED
from minesweeper_textual.ui.themes import PALETTES, for_256_colours
from minesweeper_textual.ui.widgets.board.tiles import (
    WRONG_FLAG,
    Focus,
    Look,
    Mark,
    TilePainter,
    TileSize,
)
from tests.support.games import EXPERT, played_like_a_person, store
from tests.support.pilot import playing
from tests.support.services import posix_only

SNAPSHOTS = Path(__file__).with_name("snapshots")


def contrast(first, second):
    def luminance(colour):
        channels = [int(colour[at : at + 2], 16) / 255 for at in (1, 3, 5)]
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    darker, lighter = sorted(map(luminance, (first, second)))
    return lighter / darker


@pytest.mark.parametrize("theme", PALETTES)
def test_every_symbol_and_text_has_a_contrast_of_4_5(theme):
    palette = PALETTES[theme]
    painter = TilePainter(palette, ascii_only=False, no_colour=False)
    looks = [Look(shown, odd) for shown, odd in product(range(1, WRONG_FLAG + 1), (0, 1))]
    looks = [look for look in looks if look.shown != COVERED]  # its dot is only texture
    looks += [Look(COVERED, False, mark) for mark in Mark]
    looks += [Look(COVERED, False, percent=percent) for percent in range(101)]
    looks += [Look(1, False, focus=focus) for focus in (Focus.CURSOR, Focus.HOVER)]
    pairs = {(style.color.name, style.bgcolor.name) for style in map(painter.style, looks)}
    inks = (palette.text, palette.muted, palette.accent, palette.good, palette.bad)
    pairs |= set(product(inks, (palette.background, palette.panel)))
    assert [pair for pair in pairs if contrast(*pair) < 4.5] == []


@pytest.mark.parametrize("theme", PALETTES)
def test_the_chequer_survives_in_256_colours(theme):
    palette = for_256_colours(PALETTES[theme])
    surfaces = (*palette.covered, palette.open, palette.background)
    assert (
        len({Color.parse(each).downgrade(ColorSystem.EIGHT_BIT).number for each in surfaces}) == 4
    )


def test_no_state_depends_on_colour_alone():
    painter = TilePainter(PALETTES["dark"], ascii_only=False, no_colour=True)
    looks = [Look(shown, False) for shown in range(WRONG_FLAG + 1)]
    looks += [Look(COVERED, False, focus=focus) for focus in (Focus.CURSOR, Focus.HOVER)]
    looks += [Look(COVERED, False, percent=percent) for percent in (0, 5, 20, 40, 70)]
    looks += [Look(1, False, Mark.NUMBER)]
    drawn = [painter.lines(look, TileSize(2, 1))[0] for look in looks]
    assert len({(each.text, each.style.reverse, each.style.underline) for each in drawn}) == len(
        looks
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
        ("game", [("f", "098")]),
        ("menu", [("m", "Drill")]),
        ("leaderboard", [("b", "best streak")]),
        (
            "review",
            [
                ("y", "newest first"),
                ("v", "chance to survive"),
                ("]", "to find"),
                ("]", "guess is needed"),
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
        await player.app.workers.wait_for_complete()
        await player.pilot.pause(0.1)
        styles = "".join(str(seg.style) * len(seg.text) for strip in player.strips for seg in strip)
        seen = "".join(f"{line.rstrip()}\n" for line in player.lines)
        seen += f"styles: {crc32(styles.encode()):08x}\n"
    path = SNAPSHOTS / f"{name}.txt"
    if os.environ.get("TEST_UPDATE_SNAPSHOTS"):
        path.write_text(seen, encoding="utf-8")
    assert seen == path.read_text(encoding="utf-8")
