"""A menu bar that chooses a leaderboard: a tab for each level, custom size and day."""

from collections.abc import Sequence
from dataclasses import replace

from minesweeper_textual.engine.geometry import LEVELS
from minesweeper_textual.engine.layout import Mode
from minesweeper_textual.language.labels import leaderboard_name, listed, mode_name
from minesweeper_textual.language.translation import tr
from minesweeper_textual.play import clock
from minesweeper_textual.rules.ranking import Leaderboard
from minesweeper_textual.ui.input.cycling import next_after
from minesweeper_textual.ui.widgets.action_bar import Item
from minesweeper_textual.ui.widgets.menu_bar import NO_CUSTOM_SIZE, MenuBar

_MOST_NAMED = 3


class LeaderboardTabs(MenuBar):
    def __init__(self, chosen: Leaderboard) -> None:
        super().__init__()
        self.played: Sequence[Leaderboard] = ()
        """Where the custom sizes and earlier days come from."""
        self._level_mode = chosen.mode
        self._show(chosen)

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
        if played:
            boards = listed([leaderboard_name(each) for each in played[:_MOST_NAMED]])
            return usual + "\n" + tr("There are games on {boards}.", boards=boards)
        return usual

    def choose(self, choice: str) -> None:
        """Follow one of the commands that share the action ``choose``."""
        chosen, customs = self.chosen, self._custom_leaderboards()
        if choice in LEVELS:
            self._show(Leaderboard(LEVELS[choice], self._level_mode))
        elif choice == "custom":
            self._show(next_after(chosen, customs or [Leaderboard(NO_CUSTOM_SIZE, chosen.mode)]))
        elif choice == "daily":  # today's, and with each further press an earlier day's
            days = sorted({clock.utc_today(), *(each.day for each in self.played if each.day)})
            self._show(next_after(chosen, [Leaderboard.daily(day) for day in reversed(days)]))
        elif choice == "mode":
            self._show(replace(chosen, mode=next_after(chosen.mode, list(Mode)), day=None))
        else:
            levels = [Leaderboard(size, self._level_mode) for size in LEVELS.values()]
            self._show(next_after(chosen, levels + customs, 1 if choice == "next_board" else -1))

    def _custom_leaderboards(self) -> list[Leaderboard]:
        customs = (each for each in self.played if each.size not in LEVELS.values())
        return sorted(customs, key=lambda each: (each.size.area, each.key))

    def _show(self, chosen: Leaderboard) -> None:
        if not chosen.day and chosen.size in LEVELS.values():
            self._level_mode = chosen.mode
        self.chosen = chosen
        self.show_choice(chosen, Item("back", tr("Back")))
