"""Colours. Tests hold every symbol to a contrast of 4.5:1 against its cell."""

from dataclasses import dataclass, replace

from textual.color import Color
from textual.theme import Theme

from minesweeper_textual.language.translation import later


@dataclass(frozen=True)
class Palette:
    is_dark: bool
    background: str
    panel: str
    text: str
    muted: str
    accent: str
    good: str
    bad: str
    covered: tuple[str, str]
    covered_dot: str
    open: str
    hover: str
    numbers: tuple[str, ...]
    flag: str
    cursor: str
    safe: str
    mine: str
    heat: tuple[str, ...]
    """From a low risk to a high one."""


INK = "#101216"
FATAL = "#c4161c"

_DARK = Palette(
    is_dark=True,
    background="#0d1016",
    panel="#1f2733",
    text="#e4e9f0",
    muted="#9aa7b8",
    accent="#7cb8ff",
    good="#6fdc8c",
    bad="#ff9088",
    covered=("#3c4a60", "#344155"),
    covered_dot="#66778f",
    open="#1c232e",
    hover="#a9c4e8",
    numbers=(
        *("#6cb2ff", "#62d47e", "#ff7d76", "#b9a0ff"),
        *("#f0a35e", "#4fd6d2", "#f0f2f5", "#a5aebb"),
    ),
    flag="#ffb0a0",
    cursor="#ffd75f",
    safe="#6fdc8c",
    mine="#f27b72",
    heat=("#2c5e4e", "#4b4c4f", "#7a5530", "#933c34"),
)
_LIGHT = replace(
    _DARK,
    is_dark=False,
    background="#eef1f5",
    panel="#dbe2ec",
    text="#1c2430",
    muted="#4f5b6b",
    accent="#0b57b8",
    good="#11692c",
    bad="#b3161c",
    covered=("#b4c6e0", "#a8bcd9"),
    covered_dot="#7d93b5",
    open="#ffffff",
    hover="#7fd0f5",
    numbers=(
        *("#0b4fd6", "#13742c", "#c81a1a", "#2b1f8f"),
        *("#7d1414", "#0a6e72", "#111111", "#5f6670"),
    ),
    flag="#8f0d0d",
    cursor="#ffc21a",
    heat=("#bfe3c8", "#d3d3cd", "#f0cf9e", "#f2aca2"),
)
PALETTES = {
    "dark": _DARK,
    "light": _LIGHT,
    "classic": replace(
        _LIGHT,
        background="#c0c0c0",
        panel="#d8d8d8",
        text="#000000",
        muted="#404040",
        accent="#000090",
        good="#005000",
        bad="#900000",
        covered=("#adadad", "#a2a2a2"),
        covered_dot="#787878",
        open="#e2e2e2",
        numbers=(
            *("#0000ff", "#006c00", "#c40000", "#000080"),
            *("#800000", "#006868", "#000000", "#5c5c5c"),
        ),
        flag="#740000",
        cursor="#ffff40",
    ),
    # After Okabe and Ito's palette, with blue against orange wherever others use green and red.
    "colour-blind": replace(
        _DARK,
        good="#6cc4f5",
        bad="#ffb347",
        numbers=(
            *("#56b4e9", "#f0e442", "#f07f2e", "#f0f2f5"),
            *("#dd8fbb", "#1fc79a", "#b0a8ff", "#a5aebb"),
        ),
        flag="#ffc266",
        cursor="#ffffff",
        safe="#56b4e9",
        mine="#f09a30",
        heat=("#24557d", "#4b4c4f", "#6e5c26", "#8f4c0e"),
    ),
}


THEME_NAMES = {
    "dark": later("dark"),
    "light": later("light"),
    "classic": later("classic grey"),
    "colour-blind": later("colour-blind"),
}


def for_256_colours(palette: Palette) -> Palette:
    """Such a terminal has fine steps of grey but no quiet tints, which would hide the chequer."""

    def grey(colour: str) -> str:
        return Color.parse(colour).monochrome.hex.lower()

    return replace(
        palette,
        background=grey(palette.background),
        panel=grey(palette.panel),
        text=grey(palette.text),
        muted=grey(palette.muted),
        covered=(grey(palette.covered[0]), grey(palette.covered[1])),
        covered_dot=grey(palette.covered_dot),
        open=grey(palette.open),
    )


def textual_theme(name: str, palette: Palette) -> Theme:
    return Theme(
        name=f"minesweeper-{name}",
        dark=palette.is_dark,
        primary=palette.accent,
        accent=palette.accent,
        foreground=palette.text,
        background=palette.background,
        surface=palette.background,
        panel=palette.panel,
        success=palette.good,
        error=palette.bad,
        variables={
            "text-muted": palette.muted,
            "block-cursor-background": palette.accent,
            "block-cursor-foreground": palette.background,
            "scrollbar": palette.covered_dot,
            "scrollbar-background": palette.panel,
        },
    )
