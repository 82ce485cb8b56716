"""The palettes as Textual themes, and as well as a terminal can show them."""

from dataclasses import replace
from functools import cache, lru_cache
from typing import Any

from rich.color import Color as RichColor
from rich.color import ColorSystem
from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.filter import LineFilter
from textual.theme import Theme

from minesweeper_textual.art.palettes import PALETTES, Palette
from minesweeper_textual.language.translation import gettext_noop

_NOT_BOLD = Style(bold=False)
THEME_NAMES = {
    "dark": gettext_noop("dark"),
    "light": gettext_noop("light"),
    "bright": gettext_noop("bright"),
    "classic": gettext_noop("classic grey"),
    "colour-blind": gettext_noop("colour-blind"),
    "terminal": gettext_noop("terminal colours"),
}

# Each field of a palette, as numbers among the 256 colours. The nearest ones have other hues.
_MARKS = {
    "ink": 16,
    "safe": 114,
    "mine": 210,
    "guess": 221,
    "doubt": 213,
    "shade": 230,
    "fatal": (231, 124),
    "clues": (183, 123, 218, 216),
    "odds": (194, 253, 224, 217, 210),
    "heat": (151, 229, 222, 215, 210),
}
_DARK = _MARKS | {
    "background": 234,
    "panel": 236,
    "text": 255,
    "muted": 248,
    "edge": 242,
    "key_face": 242,
    "accent": 111,
    "good": 114,
    "bad": 210,
    "medals": (221, 252, 215),
    "covered": (68, 67),
    "lower_edge": 60,
    "open": (235, 236),
    "dot": 239,
    "hover": (237, 111),
    "flag": (231, 25),
    "cursor": 222,
    "numbers": (117, 114, 210, 183, 215, 80, 255, 249),
}
_LIGHT = _MARKS | {
    "background": 254,
    "panel": 255,
    "text": 233,
    "muted": 239,
    "edge": 244,
    "key_face": 244,
    "accent": 25,
    "good": 22,
    "bad": 124,
    "medals": (94, 240, 88),
    "covered": (111, 110),
    "lower_edge": 67,
    "open": (231, 255),
    "dot": 249,
    "hover": (230, 117),
    "flag": (231, 25),
    "cursor": 220,
    "numbers": (21, 22, 124, 54, 88, 23, 16, 240),
}
_IN_256: dict[str, dict[str, Any]] = {
    "dark": _DARK,
    "light": _LIGHT,
    "bright": {
        **_LIGHT,
        "background": 231,
        "panel": 193,
        "accent": 22,
        "edge": 65,
        "key_face": 65,
        "covered": (107, 71),
        "lower_edge": 22,
        "open": (230, 255),
        "dot": 180,
        "hover": (228, 150),
        "flag": (231, 28),
        "cursor": 214,
        "safe": 123,
        "fatal": (231, 88),
        "clues": (183, 111, 218, 216),
    },
    "classic": {
        **_LIGHT,
        "panel": 251,
        "text": 16,
        "muted": 238,
        "accent": 18,
        "bad": 88,
        "covered": (245, 243),
        "lower_edge": 238,
        "open": (252, 253),
        "dot": 246,
        "hover": (255, 247),
        "flag": (231, 241),
        "cursor": 228,
        "odds": (194, 231, 224, 217, 210),
    },
    "colour-blind": {
        **_DARK,
        "good": 117,
        "bad": 215,
        "safe": 74,
        "mine": 208,
        "clues": (255, 175, 43, 147),
        "covered": (245, 244),
        "lower_edge": 239,
        "hover": (237, 249),
        "flag": (231, 241),
        "cursor": 229,
        "odds": (153, 251, 180, 215, 208),
        "heat": (153, 255, 223, 222, 215),
        "numbers": (75, 227, 208, 255, 218, 43, 147, 249),
    },
}
_FIRST_GREY = 232


def _by_number(number: int) -> str:
    """Styles take only ``#rrggbb``, so this is one that Rich sends as that number."""
    if number >= _FIRST_GREY:  # Rich spaces the greys evenly from black to white.
        return "#" + f"{round(255 * (number - _FIRST_GREY + 1) / 25):02x}" * 3
    return RichColor.from_ansi(number).get_truecolor().hex


@cache
def palette_for(theme: str, colour_system: str | None) -> Palette:
    """A theme as well as the terminal can show it. With 16 colours, only its own will do."""
    if colour_system in ("standard", "windows") or theme == "terminal":
        return PALETTES["terminal"]
    if colour_system == "truecolor":
        return PALETTES[theme]
    colours: dict[str, Any] = {
        field: tuple(map(_by_number, value)) if isinstance(value, tuple) else _by_number(value)
        for field, value in _IN_256[theme].items()
    }
    return replace(PALETTES[theme], can_mix=False, **colours)


class GreyBlends(LineFilter):
    """For 256 colours, where a blend, such as the game behind a dialog, rounds to a garish hue."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text, style and _without_blends(style)) for text, style, _ in segments]


@lru_cache(maxsize=1024)
def _without_blends(style: Style) -> Style:
    def grey(colour: RichColor | None) -> RichColor | None:
        if not (colour and colour.triplet):
            return None
        is_exact = colour.downgrade(ColorSystem.EIGHT_BIT).get_truecolor() == colour.triplet
        is_grey = len(set(colour.triplet)) == 1
        return None if is_exact or is_grey else Color(*colour.triplet).monochrome.rich_color

    return style + Style.from_color(grey(style.color), grey(style.bgcolor))


class PlainBlack(LineFilter):
    """For a terminal's own colours, where bold would turn black into grey."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            Segment(text, style + _NOT_BOLD if style and _is_black(style) else style)
            for text, style, _ in segments
        ]


def _is_black(style: Style) -> bool:
    return style.color is not None and style.color.number == 0


def css_colour(colour: str) -> str:
    """A palette's colour as Textual names it."""
    return colour if colour.startswith("#") else f"ansi_{colour}"


def textual_theme(name: str, palette: Palette) -> Theme:
    is_own = palette.is_terminals_own
    on_accent = palette.ink if is_own else palette.background
    main: dict[str, Any] = {
        "primary": css_colour(palette.accent),
        "accent": css_colour(palette.accent),
        "foreground": css_colour(palette.text),
        "background": css_colour(palette.background),
        "surface": css_colour(palette.background),
        "panel": css_colour(palette.panel),
        "success": css_colour(palette.good),
        "error": css_colour(palette.bad),
    }
    colours = {
        "text-muted": palette.muted,
        "ink": palette.ink,
        "edge": palette.edge,
        "key-face": palette.key_face,
        "scrollbar": palette.edge,
        "scrollbar-hover": palette.accent,
        "scrollbar-background": palette.background,
        "block-cursor-background": palette.accent,
        "block-cursor-foreground": on_accent,
        "input-selection-background": palette.accent,
        "input-selection-foreground": on_accent,
        **{f"clue-{letter}": clue for letter, clue in zip("abcd", palette.clues, strict=True)},
        **dict(zip(("gold", "silver", "bronze"), palette.medals, strict=True)),
    }
    # The main colours are given twice, since Textual alters those that it derives itself.
    variables = main | {key: css_colour(colour) for key, colour in colours.items()}
    # The terminal's own colours cannot be faded, so the game behind a dialog stays as it is.
    variables["backdrop"] = "transparent" if is_own else f"{palette.background} 60%"
    if is_own:
        variables |= {"ansi-background": "ansi_black", "ansi-foreground": "ansi_white"}
    return Theme(
        f"minesweeper-{name}", dark=palette.is_dark, ansi=is_own, variables=variables, **main
    )
