"""Colours. Tests hold text and symbols to a contrast of 4.5:1, and controls to 3:1."""

from dataclasses import dataclass, replace
from functools import cache

WHITE, BLACK = "#ffffff", "#000000"
HEAT_STEPS = (12, 25, 40, 60)
"""The risks, in percent, at which the heat map takes its next colour."""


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
    edge: str
    """For borders and scroll bars."""
    key_face: str
    """For buttons and fields."""
    numbers: tuple[str, ...]

    # Only a board of characters uses this group. Yellow is kept for its cursor.
    covered: tuple[str, str]
    """The two squares of the chequer."""
    lower_edge: str
    open: tuple[str, str]
    dot: str
    hover: tuple[str, str]
    """An open cell under the mouse, and a covered one."""
    flag: tuple[str, str]
    """The symbol, and its tile."""
    cursor: str = "#ffd787"
    fatal: tuple[str, str] = ("#ffffff", "#b3121a")
    doubt: str = "#ee9bf5"
    """For a guess, a supposition and a flag that was wrong."""
    odds: tuple[str, ...] = ("#c4f0cf", "#e6e0e0", "#ffcfcf", "#ffadad", "#ff9494")
    """From a low risk to a high one."""

    ink: str = "#101216"
    """For symbols on the bright faces below."""
    clues: tuple[str, ...] = ("#d7b3ff", "#7fe3f0", "#ffb8dc", "#ffc98f")
    """For the numbers that a step letters."""
    shade: str = "#f3ecc2"
    safe: str = "#5fe08a"
    mine: str = "#ff8177"
    guess: str = "#ffd75f"
    heat: tuple[str, ...] = ("#b5e8b0", "#e9ee9a", "#ffd37a", "#ffab66", "#ff8b7b")
    """The odds, in pictures."""
    can_mix: bool = True
    """Whether the terminal can show the colours between these."""

    @property
    def is_terminals_own(self) -> bool:
        return not self.text.startswith("#")

    def clue(self, letter: str) -> str:
        return self.clues[max("ABCD".find(letter), 0)]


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
    edge="#566782",
    key_face="#566782",
    covered=("#5f8ad0", "#5681c5"),
    lower_edge="#34507f",
    open=("#1c2432", "#222b3b"),
    dot="#4a576d",
    hover=("#303a4c", "#8fb2ea"),
    flag=("#ffffff", "#4463ad"),
    numbers=(
        *("#6cb6ff", "#5fdc7c", "#ff8078", "#c3a6ff"),
        *("#ffae57", "#4fe0da", "#f4f6f9", "#b0b9c6"),
    ),
)
_LIGHT = Palette(
    is_dark=False,
    background="#e9eef5",
    panel="#d8e1ee",
    text="#10151d",
    muted="#4a5666",
    accent="#0b53b0",
    good="#10652a",
    bad="#b0151b",
    medals=("#7a5a00", "#525c6b", "#8f4514"),
    edge="#7488a8",
    key_face="#7488a8",
    covered=("#86b1ef", "#79a6e8"),
    lower_edge="#4f7cc2",
    open=("#ffffff", "#f4f7fb"),
    dot="#b4bfcf",
    hover=("#e6e9ee", "#a9cafa"),
    flag=("#ffffff", "#3f6fbe"),
    cursor="#ffd23f",
    odds=("#c4f0cf", "#dcd4d4", "#ffcfcf", "#ffadad", "#ff9494"),
    numbers=(
        *("#0b4fd6", "#12702a", "#c01818", "#2b1f8f"),
        *("#7d1414", "#0a6a6e", "#111111", "#5a616b"),
    ),
)
PALETTES = {
    "dark": _DARK,
    "light": _LIGHT,
    "bright": replace(
        _LIGHT,
        background="#fbf6e6",
        panel="#dcedc0",
        text="#141c08",
        muted="#54593c",
        accent="#2c6410",
        edge="#6f9444",
        key_face="#6f9444",
        covered=("#79b642", "#6eab38"),
        lower_edge="#4a7f2a",
        open=("#f6e6c6", "#f0dfbc"),
        dot="#c4ad80",
        hover=("#fff8e8", "#98d062"),
        flag=("#ffffff", "#3f7d20"),
        cursor="#ffb81f",
        fatal=("#ffffff", "#9c0f16"),
        numbers=(
            *("#0c50b8", "#14661f", "#b01414", "#6a1b9a"),
            *("#8a4200", "#00626b", "#212121", "#575757"),
        ),
        clues=("#d7b3ff", "#9ec1ff", "#ffb8dc", "#ffb066"),
        shade="#ffffff",
        safe="#7fe9ff",
        heat=("#eaffe0", "#fff59a", "#ffcf5c", "#ffa45c", "#ff8577"),
    ),
    "classic": replace(
        _LIGHT,
        background="#e4e4e4",
        panel="#c6c6c6",
        text="#000000",
        muted="#404040",
        accent="#000090",
        good="#005000",
        bad="#900000",
        medals=("#5c4400", "#404040", "#733400"),
        edge="#808080",
        key_face="#808080",
        covered=("#8e8e8e", "#808080"),
        lower_edge="#4e4e4e",
        open=("#c6c6c6", "#cecece"),
        dot="#949494",
        hover=("#dadada", "#a2a2a2"),
        flag=("#ffffff", "#666666"),
        cursor="#ffeb8a",
        odds=("#c4f0cf", "#ffffff", "#ffcfcf", "#ffadad", "#ff9494"),
        numbers=(
            *("#0000f0", "#005e00", "#a80000", "#000070"),
            *("#681400", "#005858", "#000000", "#505050"),
        ),
    ),
    # After Okabe and Ito's palette, with blue against orange wherever others use green and red.
    "colour-blind": replace(
        _DARK,
        good="#6cc4f5",
        bad="#ffb347",
        covered=("#868fa1", "#7b8496"),
        lower_edge="#474e5c",
        hover=("#303a4c", "#aab2c2"),
        flag=("#ffffff", "#5c6577"),
        cursor="#ffffa8",
        odds=("#a5d6f5", "#c9ced6", "#e8bfa0", "#f0ab6b", "#f29b38"),
        numbers=(
            *("#56b4e9", "#f0e442", "#ff8f3d", "#f0f2f5"),
            *("#e69bc5", "#1fd0a0", "#b8b0ff", "#b0b9c6"),
        ),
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
        edge="bright_black",
        key_face="bright_black",
        covered=("blue", "blue"),
        lower_edge="bright_black",
        open=("default", "default"),
        dot="bright_black",
        hover=("default", "blue"),
        numbers=(
            *("bright_blue", "green", "bright_red", "bright_magenta"),
            *("yellow", "cyan", "default", "bright_cyan"),
        ),
        flag=("bright_white", "blue"),
        cursor="bright_yellow",
        doubt="bright_magenta",
        odds=("cyan", "cyan", "white", "bright_magenta", "bright_red"),
        can_mix=False,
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


@cache
def mixed(colour: str, other: str, share: float) -> str:
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(int(own + (theirs - own) * share) for own, theirs in pairs).hex()
