"""Colours. Tests hold every symbol to a contrast of 4.5:1 against its tile."""

from dataclasses import dataclass, replace
from functools import cache

from textual.color import Color
from textual.theme import Theme

from minesweeper_textual.language.translation import later


@dataclass(frozen=True)
class Palette:
    """Each colour is ``#rrggbb``, or in the terminal's own palette one of Rich's names."""

    is_dark: bool
    background: str
    panel: str
    text: str
    muted: str
    accent: str
    good: str
    bad: str
    medals: tuple[str, str, str]
    covered: tuple[str, str]
    """The two squares of the chequer."""
    open: tuple[str, str]
    numbers: tuple[str, ...]
    flag: str
    cursor: str
    ink: str = "#101216"
    """For symbols on the bright faces below."""
    clues: tuple[str, ...] = ("#d7b3ff", "#7fe3f0", "#ffb8dc", "#ffc98f")
    """For the numbers that a step letters."""
    shade: str = "#f3ecc2"
    safe: str = "#5fe08a"
    mine: str = "#ff8177"
    guess: str = "#ffd75f"
    fatal: tuple[str, str] = ("#ffffff", "#c4161c")
    heat: tuple[str, ...] = ("#b5e8b0", "#e9ee9a", "#ffd37a", "#ffab66", "#ff8b7b")
    """From a low risk to a high one."""

    @property
    def is_terminals_own(self) -> bool:
        return not self.text.startswith("#")


_DARK = Palette(
    is_dark=True,
    background="#0d1117",
    panel="#1b2433",
    text="#e6ebf2",
    muted="#9aa8bb",
    accent="#7cb8ff",
    good="#6fdc8c",
    bad="#ff9088",
    medals=("#ffd75f", "#cfd8e3", "#e8a56b"),
    covered=("#41608f", "#3a5784"),
    open=("#1f2735", "#19202c"),
    numbers=(
        *("#6cb6ff", "#5fdc7c", "#ff8078", "#c3a6ff"),
        *("#ffae57", "#4fe0da", "#f4f6f9", "#b0b9c6"),
    ),
    flag="#ffdf6b",
    cursor="#ffffff",
)
_LIGHT = Palette(
    is_dark=False,
    background="#e9eef5",
    panel="#d8e1ee",
    text="#1c2430",
    muted="#4a5666",
    accent="#0b53b0",
    good="#10652a",
    bad="#b0151b",
    medals=("#7a5a00", "#525c6b", "#8f4514"),
    covered=("#8db6f0", "#82acea"),
    open=("#ffffff", "#f4f7fb"),
    numbers=(
        *("#0b4fd6", "#12702a", "#c01818", "#2b1f8f"),
        *("#7d1414", "#0a6a6e", "#111111", "#5a616b"),
    ),
    flag="#800000",
    cursor="#101216",
)
PALETTES = {
    "dark": _DARK,
    "light": _LIGHT,
    "bright": replace(
        _LIGHT,
        background="#fbf6e6",
        panel="#dcedc0",
        text="#23300f",
        muted="#54593c",
        accent="#2c6410",
        covered=("#96d14f", "#8ac644"),
        open=("#f6e6c6", "#edd9b4"),
        numbers=(
            *("#0c50b8", "#14661f", "#b01414", "#6a1b9a"),
            *("#8a4200", "#00626b", "#212121", "#575757"),
        ),
        flag="#8c0000",
        clues=("#d7b3ff", "#9ec1ff", "#ffb8dc", "#ffb066"),
        shade="#ffffff",
        safe="#7fe9ff",
        heat=("#eaffe0", "#fff59a", "#ffcf5c", "#ffa45c", "#ff8577"),
    ),
    "classic": replace(
        _LIGHT,
        background="#c6c6c6",
        panel="#dadada",
        text="#000000",
        muted="#404040",
        accent="#000090",
        good="#005000",
        bad="#900000",
        medals=("#5c4400", "#404040", "#733400"),
        covered=("#a8a8a8", "#9e9e9e"),
        open=("#f2f2f2", "#e6e6e6"),
        numbers=(
            *("#0000ff", "#006c00", "#b80000", "#000080"),
            *("#800000", "#006262", "#000000", "#5c5c5c"),
        ),
        flag="#6c0000",
    ),
    # After Okabe and Ito's palette, with blue against orange wherever others use green and red.
    "colour-blind": replace(
        _DARK,
        good="#6cc4f5",
        bad="#ffb347",
        covered=("#5a6170", "#515866"),
        numbers=(
            *("#56b4e9", "#f0e442", "#ff8f3d", "#f0f2f5"),
            *("#e69bc5", "#1fd0a0", "#b8b0ff", "#b0b9c6"),
        ),
        flag="#ffe49a",
        clues=("#f0f2f5", "#e69bc5", "#1fd0a0", "#b8b0ff"),
        safe="#56b4e9",
        mine="#f09a30",
        guess="#f0e442",
        heat=("#a5d6f5", "#e1ecf2", "#f7e8b0", "#fac673", "#f29b38"),
    ),
    "terminal": Palette(
        is_dark=True,
        background="default",
        panel="default",
        text="default",
        muted="default",
        accent="bright_blue",
        good="green",
        bad="bright_red",
        medals=("yellow", "default", "bright_red"),
        covered=("blue", "blue"),
        open=("default", "default"),
        numbers=(
            *("bright_blue", "green", "bright_red", "bright_magenta"),
            *("yellow", "cyan", "default", "bright_cyan"),
        ),
        flag="bright_yellow",
        cursor="default",
        ink="black",
        clues=("bright_magenta", "bright_cyan", "white", "cyan"),
        shade="yellow",
        safe="bright_green",
        mine="bright_red",
        guess="bright_yellow",
        fatal=("bright_white", "red"),
        heat=("green", "green", "yellow", "yellow", "bright_red"),
    ),
}
THEME_NAMES = {
    "dark": later("dark"),
    "light": later("light"),
    "bright": later("bright"),
    "classic": later("classic grey"),
    "colour-blind": later("colour-blind"),
    "terminal": later("terminal colours"),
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


@cache
def mixed(colour: str, other: str, share: float) -> str:
    """The terminal's own colours cannot be mixed, and stay as they are."""
    if not (colour.startswith("#") and other.startswith("#")):
        return colour
    return Color.parse(colour).blend(Color.parse(other), share).hex.lower()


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
