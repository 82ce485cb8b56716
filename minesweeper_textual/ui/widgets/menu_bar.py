"""The clickable menu above the board."""

from minesweeper_textual.engine.geometry import LEVELS, BoardSize
from minesweeper_textual.language.labels import mode_name, size_name
from minesweeper_textual.language.translation import tr
from minesweeper_textual.rules.ranking import Leaderboard
from minesweeper_textual.ui.widgets.action_bar import ActionBar, Item

NO_CUSTOM_SIZE = BoardSize(1, 1, 0)
"""Stands for the Custom tab until a custom size has been played."""


class MenuBar(ActionBar):
    def choices(self, chosen: Leaderboard) -> list[Item]:
        """The levels and the mode, with the chosen level lit."""
        size = None if chosen.day else chosen.size
        is_custom = size is not None and size not in LEVELS.values()
        items = [
            Item(name, size_name(level), is_on=level == size) for name, level in LEVELS.items()
        ]
        items.append(
            Item(
                "custom",
                str(size) if is_custom and size != NO_CUSTOM_SIZE else tr("Custom"),
                is_on=is_custom,
            )
        )
        is_past = chosen.day and chosen.day != self.app.account.today
        daily = tr("Daily {day}", day=format(chosen.day, "%m-%d")) if is_past else tr("Daily")
        items.append(Item("daily", daily, is_on=chosen.day is not None))
        items.append(Item("mode", tr("Mode: {mode}", mode=mode_name(chosen.mode))))
        return items
