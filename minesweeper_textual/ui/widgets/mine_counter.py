"""How many mines have no flag yet. A click switches flag mode."""

from minesweeper_textual.language.translation import trn
from minesweeper_textual.ui.widgets.readout import Reading, Readout


class MineCounter(Readout):
    def __init__(self) -> None:
        super().__init__("flag_mode")

    def show_count(self, mines_left: int, *, is_flagging: bool) -> None:
        sign, unit = "⚑● " if is_flagging else "⚑ ", trn("mine", "mines", mines_left)
        self.show_reading(Reading(str(mines_left), f"{mines_left:03}", sign, unit))
