"""A short ranking: as many leaders as there is room for, and always the player's own row."""

from collections.abc import Sequence
from typing import NamedTuple

from textual import getters
from textual.content import Content

from minesweeper_textual.language.labels import player_name
from minesweeper_textual.ui.app import MinesweeperApp
from minesweeper_textual.ui.look.text import place_mark, ranking_row
from minesweeper_textual.ui.widgets.line import Line


class Leader(NamedTuple):
    player_id: int
    name: str | None
    figure: str


class Leaders(Line):
    app = getters.app(MinesweeperApp)

    def __init__(self) -> None:
        super().__init__()
        self._leaders: Sequence[Leader] = ()

    def list_players(self, leaders: Sequence[Leader], why_empty: str) -> None:
        self._leaders = leaders
        self.show(Content.styled(why_empty, "$text-muted"))
        self.refresh()

    def render(self) -> Content:
        placed, own_id = list(enumerate(self._leaders, 1)), self.app.account.id
        shown = placed[: self.size.height]
        if own := [each for each in placed[len(shown) :] if each[1].player_id == own_id]:
            shown[-1:] = own
        rows = (
            ranking_row(
                place_mark(place, 3),
                player_name(each.name),
                each.figure,
                self.size.width,
                is_own=each.player_id == own_id,
            )
            for place, each in shown
        )
        return Content("\n").join(rows) or super().render()
