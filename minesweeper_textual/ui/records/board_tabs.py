"""A bar that chooses a leaderboard: a tab for each level, custom size and day."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import timedelta
from functools import partial

from minesweeper_textual.engine.geometry import LEVELS, BoardSize
from minesweeper_textual.engine.layout import Mode
from minesweeper_textual.language.labels import leaderboard_name, listed, mode_name, size_name
from minesweeper_textual.language.translation import tr
from minesweeper_textual.rules.ranking import Leaderboard
from minesweeper_textual.ui.input.commands import Actions
from minesweeper_textual.ui.input.cycling import next_after
from minesweeper_textual.ui.widgets.action_bar import GAP, ActionBar, Item

NO_CUSTOM_SIZE = BoardSize(1, 1, 0)
"""Stands for the Custom tab until a custom size has been played."""
_MOST_NAMED = 3


class BoardTabs(ActionBar):
    def __init__(
        self, chosen: Leaderboard, choose: Callable[[Leaderboard], None], summary: Item
    ) -> None:
        """The ``summary`` is the tab that takes in all the levels."""
        super().__init__(name="levels")
        self._choose, self._summary = choose, summary
        self.played: Sequence[Leaderboard] = ()
        """Where the custom sizes come from."""
        self._level_mode = chosen.mode
        self.show_board(chosen)

    @property
    def title(self) -> str:
        return tr("Custom") if self.chosen.size == NO_CUSTOM_SIZE else leaderboard_name(self.chosen)

    def why_empty(self, usual: str, played: Sequence[Leaderboard]) -> str:
        """For a tab with nothing on it. Its games may be under another mode."""
        chosen = self.chosen
        if chosen.size == NO_CUSTOM_SIZE:
            return tr("No custom size has been played yet.\nEach one that is gets a tab here.")
        others = [each.mode for each in played if each == replace(chosen, mode=each.mode) != chosen]
        if others:
            modes = listed([mode_name(mode) for mode in Mode if mode in others])
            return usual + "\n" + tr("There are games in another mode: {modes}.", modes=modes)
        if elsewhere := [leaderboard_name(each) for each in played if each != chosen]:
            return (
                usual
                + "\n"
                + tr("There are games on {boards}.", boards=listed(elsewhere[:_MOST_NAMED]))
            )
        return usual

    def commands(self) -> Actions:
        chosen, mode, customs = self.chosen, self._level_mode, self._custom_leaderboards()
        today = self.app.account.today
        levels = {name: Leaderboard(size, mode) for name, size in LEVELS.items()}
        every = [*levels.values(), *customs, Leaderboard.daily(chosen.day or today)]
        boards = levels | {
            "custom": next_after(chosen, customs or [Leaderboard(NO_CUSTOM_SIZE, chosen.mode)]),
            # Each further press goes to an earlier day.
            "daily": Leaderboard.daily(chosen.day - timedelta(1) if chosen.day else today),
            "mode": replace(chosen, mode=next_after(chosen.mode, list(Mode)), day=None),
            "next_board": next_after(chosen, every),
            "previous_board": next_after(chosen, every, -1),
        }
        return {name: partial(self._choose, board) for name, board in boards.items()}

    def keep_played(self, played: Sequence[Leaderboard]) -> None:
        """Custom may have been chosen before its sizes were read."""
        self.played = played
        if self.chosen.size == NO_CUSTOM_SIZE and (customs := self._custom_leaderboards()):
            self._choose(customs[0])

    def _custom_leaderboards(self) -> list[Leaderboard]:
        return [each for each in self.played if each.size not in LEVELS.values()]

    def show_board(self, chosen: Leaderboard, *, is_summary: bool = False) -> None:
        if not chosen.day and chosen.size in LEVELS.values():
            self._level_mode = chosen.mode
        self.chosen = chosen
        levels = [replace(each, is_on=each.is_on and not is_summary) for each in self._levels()]
        mode = tr("Mode: {mode}", mode=mode_name(chosen.mode))
        if self.app.client.is_touch:  # It has room for one row, and the panel names the board.
            levels, mode = [Item("previous_board", "◀"), Item("next_board", "▶")], tr("Mode")
        self.show([*levels, replace(self._summary, is_on=is_summary), GAP, Item("mode", mode)])

    def _levels(self) -> list[Item]:
        day = self.chosen.day
        size = None if day else self.chosen.size
        is_custom = size is not None and size not in LEVELS.values()
        custom = str(size) if is_custom and size != NO_CUSTOM_SIZE else tr("Custom")
        return [
            *(Item(name, size_name(each), is_on=each == size) for name, each in LEVELS.items()),
            Item("custom", custom, is_on=is_custom),
            Item("daily", tr("Daily"), is_on=day is not None),
        ]
