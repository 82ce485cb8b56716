"""The screens that open from the game. Each is imported on first use, to keep start-up short."""

from typing import Any

from textual.screen import Screen

from minesweeper_textual.language.translation import tr
from minesweeper_textual.play.scores import Scores
from minesweeper_textual.play.session import Session
from minesweeper_textual.rules.ranking import Leaderboard


def screen_for(destination: str, session: Session) -> Screen[Any]:
    leaderboard = Leaderboard.beside(session.game.record)
    match destination:
        case "theme":
            from minesweeper_textual.ui.settings.theme import ThemeDialog

            return ThemeDialog()
        case "remap":
            from minesweeper_textual.ui.settings.remap import RemapDialog

            return RemapDialog()
        case "link_device":
            from minesweeper_textual.ui.settings.link_device import LinkDeviceDialog

            return LinkDeviceDialog()
        case "best_times":
            from minesweeper_textual.ui.records.leaderboard import LeaderboardScreen

            return LeaderboardScreen(leaderboard, session.game.uid)
        case "history":
            from minesweeper_textual.ui.records.history import HistoryScreen

            return HistoryScreen(leaderboard)
        case "progress":
            from minesweeper_textual.ui.records.progress import ProgressScreen

            return ProgressScreen(leaderboard)
        case "drill":
            from minesweeper_textual.ui.learn.drill import DrillScreen

            return DrillScreen(Scores(session.account).recent_mistakes, tr("Drill"))
        case "learn":
            from minesweeper_textual.ui.learn.course import CourseScreen

            return CourseScreen()
    raise ValueError(destination)
