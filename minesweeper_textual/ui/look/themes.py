"""The palettes as Textual themes, and as well as a terminal can show them."""

from dataclasses import replace

from textual.color import Color
from textual.theme import Theme

from minesweeper_textual.art.palettes import PALETTES, Palette, mixed
from minesweeper_textual.language.translation import gettext_noop

THEME_NAMES = {
    "dark": gettext_noop("dark"),
    "light": gettext_noop("light"),
    "bright": gettext_noop("bright"),
    "classic": gettext_noop("classic grey"),
    "colour-blind": gettext_noop("colour-blind"),
    "terminal": gettext_noop("terminal colours"),
}
# The nearest of 256 colours would make each chequer one colour.
_CHEQUERS_IN_256 = {
    "dark": (("#005f87", "#005faf"), ("#262626", "#1c1c1c")),
    "light": (("#87afff", "#87afd7"), ("#ffffff", "#eeeeee")),
    "bright": (("#87d75f", "#afd75f"), ("#ffffd7", "#ffd7af")),
    "classic": (("#a8a8a8", "#9e9e9e"), ("#eeeeee", "#e4e4e4")),
    "colour-blind": (("#626262", "#585858"), ("#262626", "#1c1c1c")),
}


def palette_for(theme: str, colour_system: str | None) -> Palette:
    """A theme as well as the terminal can show it. With 16 colours, only its own will do."""
    if colour_system in ("standard", "windows") or theme == "terminal":
        return PALETTES["terminal"]
    palette = PALETTES[theme]
    if colour_system == "truecolor":
        return palette
    covered, opened = _CHEQUERS_IN_256[theme]
    background, panel, text, muted = (  # it has fine steps of grey, but no quiet tints
        Color.parse(colour).monochrome.hex.lower()
        for colour in (palette.background, palette.panel, palette.text, palette.muted)
    )
    return replace(
        palette,
        covered=covered,
        open=opened,
        background=background,
        panel=panel,
        text=text,
        muted=muted,
    )


def textual_theme(name: str, palette: Palette) -> Theme:
    def css(colour: str) -> str:
        return colour if colour.startswith("#") else f"ansi_{colour}"

    is_own = palette.is_terminals_own
    variables = {
        "text-muted": palette.muted,
        "block-cursor-background": palette.accent,
        "block-cursor-foreground": palette.ink if is_own else palette.background,
        "scrollbar": palette.covered[0],
        "scrollbar-background": palette.panel,
        "ink": palette.ink,
        "edge": "bright_black" if is_own else mixed(palette.background, palette.muted, 0.65),
        **{f"clue-{letter}": clue for letter, clue in zip("abcd", palette.clues, strict=True)},
        "key-face": "bright_black" if is_own else mixed(palette.panel, palette.covered[0], 0.25),
        **dict(zip(("gold", "silver", "bronze"), palette.medals, strict=True)),
    }
    if is_own:
        variables |= {"ansi-background": "black", "ansi-foreground": "white"}
    styles = {"block-cursor-text-style": "none"} if is_own else {}  # bold would turn black grey
    return Theme(
        name=f"minesweeper-{name}",
        dark=palette.is_dark,
        ansi=is_own,
        primary=css(palette.accent),
        accent=css(palette.accent),
        foreground=css(palette.text),
        background=css(palette.background),
        surface=css(palette.background),
        panel=css(palette.panel),
        success=css(palette.good),
        error=css(palette.bad),
        variables={key: css(colour) for key, colour in variables.items()} | styles,
    )
