"""The screen for each route. Each is imported when it is first needed, to keep start-up short."""

from typing import Any

from textual.screen import Screen

from minesweeper_textual.ui import routes


def screen_for(route: routes.Route) -> Screen[Any]:  # noqa: C901 - It has one case for each place.
    match route:
        case routes.GameRoute():
            from minesweeper_textual.ui.game.screen import GameScreen

            return GameScreen()
        case routes.BestTimes():
            from minesweeper_textual.ui.records.leaderboard import LeaderboardScreen

            return LeaderboardScreen(route)
        case routes.OverallRanking():
            from minesweeper_textual.ui.records.overall import OverallScreen

            return OverallScreen(route)
        case routes.BestSprints():
            from minesweeper_textual.ui.records.sprints import BestSprintsScreen

            return BestSprintsScreen(route)
        case routes.DailyCalendar():
            from minesweeper_textual.ui.records.daily import DailyScreen

            return DailyScreen(route)
        case routes.History():
            from minesweeper_textual.ui.records.history import HistoryScreen

            return HistoryScreen(route)
        case routes.ProgressChart():
            from minesweeper_textual.ui.records.progress import ProgressScreen

            return ProgressScreen(route)
        case routes.PlayerPage():
            from minesweeper_textual.ui.records.player import PlayerScreen

            return PlayerScreen(route)
        case routes.GameReview():
            from minesweeper_textual.ui.review.screen import ReviewScreen

            return ReviewScreen(route)
        case routes.Speed():
            from minesweeper_textual.ui.review.speed import SpeedScreen

            return SpeedScreen(route)
        case routes.Comparison():
            from minesweeper_textual.ui.review.compare import CompareScreen

            return CompareScreen(route)
        case routes.MistakeDrill() | routes.PauseDrill() | routes.TryAgain() | routes.Train():
            from minesweeper_textual.ui.learn.drill import DrillScreen

            return DrillScreen(route)
        case routes.Puzzles():
            from minesweeper_textual.ui.puzzles.home import PuzzlesScreen

            return PuzzlesScreen()
        case routes.Sprint():
            from minesweeper_textual.ui.puzzles.sprint import SprintScreen

            return SprintScreen(route)
        case routes.SprintResult():
            from minesweeper_textual.ui.puzzles.result import SprintResultScreen

            return SprintResultScreen(route)
        case routes.Analysis() | routes.AnalysisOf():
            from minesweeper_textual.ui.analyse.screen import AnalysisScreen

            return AnalysisScreen(route)
        case routes.FindTheSafeCell():
            from minesweeper_textual.ui.analyse.challenge import ChallengeScreen

            return ChallengeScreen(route)
        case routes.Clubhouse():
            from minesweeper_textual.ui.club.screen import ClubScreen

            return ClubScreen()
        case routes.Course():
            from minesweeper_textual.ui.learn.course import CourseScreen

            return CourseScreen()
        case routes.Tutorial():
            from minesweeper_textual.ui.learn.tutorial import TutorialScreen

            return TutorialScreen()
        case routes.Lesson():
            from minesweeper_textual.ui.learn.lesson import LessonScreen

            return LessonScreen(route.pattern)
        case routes.Race():
            from minesweeper_textual.ui.race.screen import RaceScreen

            return RaceScreen(route.code)
    raise ValueError(route)
