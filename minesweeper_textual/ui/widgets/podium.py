"""The first three of a ranking, each with its figure in large digits."""

from collections.abc import Sequence

from textual.containers import HorizontalGroup

from minesweeper_textual.language.labels import player_name
from minesweeper_textual.ui.widgets.panel import Figure, Panel

_MEDALS = ("gold", "silver", "bronze")
_DIGIT_COLUMNS = 3


class Podium(HorizontalGroup):
    def __init__(self) -> None:
        super().__init__(*(Panel("", Figure(), classes=medal) for medal in _MEDALS))
        self._places: Sequence[tuple[str | None, str]] = ()
        self.display, self._unit = False, ""

    def show(self, places: Sequence[tuple[str | None, str]], unit: str = "") -> None:
        """Each place is a player and a figure. With only one there is no contest to show."""
        self._places, self.display = places[: len(_MEDALS)], len(places) > 1
        self._unit = unit
        self.on_resize()

    def on_resize(self) -> None:
        """Large figures give up decimals to fit. The list below has them all."""
        digits = (self.size.width // len(_MEDALS) - 5) // _DIGIT_COLUMNS
        whole = max((len(figure.partition(".")[0]) for _, figure in self._places), default=0)
        decimals = max(digits - whole, 0)
        for place, panel in enumerate(self.query(Panel), 1):
            title, text = str(place), "-"
            if place <= len(self._places):
                name, figure = self._places[place - 1]
                title = f"★ {place} {player_name(name)}"
                text = figure[: len(figure.partition(".")[0]) + 1 + decimals].rstrip(".")
            panel.show_title(title, self._unit)
            panel.query_one(Figure).update(text)
