"""Colours. Tests hold every symbol to a contrast of 4.5:1 against its tile."""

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


@cache
def mixed(colour: str, other: str, share: float) -> str:
    """The terminal's own colours cannot be mixed, and stay as they are."""
    if not (colour.startswith("#") and other.startswith("#")):
        return colour
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(int(own + (theirs - own) * share) for own, theirs in pairs).hex()
