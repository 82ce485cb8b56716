"""A menu bar that chooses a leaderboard: a tab for each level, custom size and day."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import timedelta
from functools import partial

from minesweeper_textual.engine.geometry import LEVELS
from minesweeper_textual.engine.layout import Mode
from minesweeper_textual.language.labels import leaderboard_name, listed, mode_name
from minesweeper_textual.language.translation import tr
from minesweeper_textual.rules.ranking import Leaderboard
from minesweeper_textual.ui.input.commands import Actions
from minesweeper_textual.ui.input.cycling import next_after
from minesweeper_textual.ui.widgets.action_bar import Item
from minesweeper_textual.ui.widgets.menu_bar import NO_CUSTOM_SIZE, MenuBar

_MOST_NAMED = 3


class BoardTabs(MenuBar):
    def __init__(
        self,
        chosen: Leaderboard,
        choose: Callable[[Leaderboard], None],
        *,
        has_overall: bool = True,
    ) -> None:
        super().__init__(name="filters")
        self._choose, self._has_overall = choose, has_overall
        self.is_overall = False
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

    def _custom_leaderboards(self) -> list[Leaderboard]:
        return [each for each in self.played if each.size not in LEVELS.values()]

    def show_board(self, chosen: Leaderboard) -> None:
        if not chosen.day and chosen.size in LEVELS.values():
            self._level_mode = chosen.mode
        self.chosen = chosen
        *levels, mode = self.choices(chosen)
        if self.is_overall:
            levels = [replace(each, is_on=False) for each in levels]
        if self.app.client.is_touch:  # it has room for one row, and the heading names the board
            levels = [Item("previous_board", "◀"), Item("next_board", "▶")]
        overall = [Item("overall", tr("Overall"), is_on=self.is_overall)] * self._has_overall
        self.show([*levels, *overall, mode])
