"""The screens that open from the game. Each is imported on first use, to keep start-up short."""

from typing import Any

from textual.screen import Screen

from minesweeper_textual.language.translation import tr
from minesweeper_textual.play.session import Session
from minesweeper_textual.storage.values import Leaderboard


def screen_for(destination: str, session: Session, leaderboard: Leaderboard) -> Screen[Any]:
    match destination:
        case "theme":
            from minesweeper_textual.ui.settings.theme import ThemeDialog

            return ThemeDialog(session)
        case "remap":
            from minesweeper_textual.ui.settings.remap import RemapDialog

            return RemapDialog(session)
        case "link_device":
            from minesweeper_textual.ui.settings.link_device import LinkDeviceDialog

            return LinkDeviceDialog(session)
        case "best_times":
            from minesweeper_textual.ui.records.leaderboard import LeaderboardScreen

            return LeaderboardScreen(session.scores, leaderboard, session.game.uid)
        case "history":
            from minesweeper_textual.ui.records.history import HistoryScreen

            return HistoryScreen(session.scores, leaderboard)
        case "progress":
            from minesweeper_textual.ui.records.progress import ProgressScreen

            return ProgressScreen(session.scores, leaderboard)
        case "drill":
            from minesweeper_textual.ui.learn.drill import DrillScreen

            return DrillScreen(session.scores.recent_mistakes, tr("Drill"))
        case "learn":
            from minesweeper_textual.ui.learn.course import CourseScreen

            return CourseScreen()
    raise ValueError(destination)
