"""How many mines have no flag yet. A click switches flag mode."""

from minesweeper_textual.ui.widgets.readout import Readout


class MineCounter(Readout):
    def __init__(self) -> None:
        super().__init__("flag_mode")

    def show_count(self, mines_left: int, *, is_flagging: bool) -> None:
        self.show_number(f"{mines_left:03}", before="⚑●" if is_flagging else "⚑ ")
