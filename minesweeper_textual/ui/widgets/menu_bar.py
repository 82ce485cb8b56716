"""The clickable menu above the board."""

from minesweeper_textual.engine.geometry import LEVELS
from minesweeper_textual.storage.entries import Leaderboard
from minesweeper_textual.ui.widgets.action_bar import ActionBar, Item


class MenuBar(ActionBar):
    def show_board(self, board: Leaderboard, *last: Item, daily: bool = True) -> None:
        """The levels and the mode, with the current ones lit."""
        size = None if board.day else board.size
        is_custom = size is not None and size not in LEVELS.values()
        items = [Item(name, name.title(), is_on=level == size) for name, level in LEVELS.items()]
        items.append(Item("custom", str(size) if is_custom else "Custom", is_on=is_custom))
        if daily:
            items.append(Item("daily", "Daily", is_on=board.day is not None))
        items.append(Item("mode", f"Mode: {board.mode}"))
        self.show([*items, *last])
