"""What a theme's pictures are made of, beyond the colours that it has in characters."""

from dataclasses import dataclass, replace

from minesweeper_textual.art.palettes import PALETTES, Palette


@dataclass(frozen=True)
class Skin:
    palette: Palette
    tile: str
    floor: str
    """An open cell."""
    grout: str
    """Between the cells."""
    case: str
    """The frame, and the panel above it."""
    display: str
    figures: str
    flag: str = "#ff5a52"
    pole: str = "#f4f6f9"
    is_bevelled: bool = False

    @property
    def lettering(self) -> str:
        """On the case."""
        return self.pole if self.is_bevelled else self.figures


# A picture cannot name the terminal's own colours, so its theme has the usual sixteen.
_USUAL_TERMINAL_NUMBERS = "#7b8cff #2fd42f #ff5f5f #ff6bff #e5e510 #20dcdc #ffffff #b0b0b0"

SKINS = {
    "dark": Skin(
        PALETTES["dark"], "#44679e", "#1c2432", "#0f141d", "#232e42", "#0f141d", "#e6ebf2"
    ),
    "light": Skin(
        *(PALETTES["light"], "#7fb0f5", "#ffffff", "#d3deee", "#b9cbe6", "#ffffff", "#1c2f52"),
        flag="#d81e1e",
        pole="#1c2430",
    ),
    "bright": Skin(
        *(PALETTES["bright"], "#92d046", "#f8ebcd", "#e0cba0", "#4a7f2a", "#2c5115", "#fffbe6"),
        flag="#e0261a",
        pole="#23300f",
    ),
    "classic": Skin(
        *(PALETTES["classic"], "#c6c6c6", "#c6c6c6", "#808080", "#c6c6c6", "#000000", "#ff1a0d"),
        flag="#f00000",
        pole="#000000",
        is_bevelled=True,
    ),
    "colour-blind": Skin(
        PALETTES["colour-blind"],
        *("#5c6577", "#1c222d", "#0f1319", "#2a313e", "#0f1319", "#f0f2f5"),
        flag="#ffb02e",
    ),
    "terminal": Skin(
        replace(PALETTES["dark"], numbers=tuple(_USUAL_TERMINAL_NUMBERS.split())),
        *("#2a3fc4", "#161616", "#000000", "#333333", "#000000", "#3cf03c"),
        flag="#ffe21f",
    ),
}
