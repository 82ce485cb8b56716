"""The columns of a list of games. The screens, the pages and the commands all use these."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from minesweeper_textual.analysis.statistics import Result, Score
from minesweeper_textual.analysis.verdicts import MISTAKES
from minesweeper_textual.engine.record import Origin
from minesweeper_textual.language import labels
from minesweeper_textual.language.translation import gettext_noop, tr, trn
from minesweeper_textual.play import clock
from minesweeper_textual.rules.entries import Entry

_DAYS_A_MONTH = 30.44


@dataclass(frozen=True)
class GameColumn:
    untranslated_title: str
    cell: Callable[[Entry], str]
    is_number: bool = False
    priority: int = 0
    """Where room is short, those with the highest go first. Those with 0 always stay."""
    unit: str = ""
    """It follows a figure that has no title above it."""

    @property
    def title(self) -> str:
        return tr(self.untranslated_title)


def _rate(game: Score) -> str:
    return f"{game.bbbv_per_second:.{2 if game.bbbv_per_second < 99.99 else 0}f}"


def _when(game: Entry) -> str:
    return how_long_ago(game.ended_at)


def how_long_ago(moment: datetime) -> str:
    day = moment.astimezone().date()
    days = (clock.utc_now().astimezone().date() - day).days
    if days in (0, 1):
        return tr("yesterday") if days else tr("today")
    if days < 14:
        return trn("{n} day ago", "{n} days ago", days) if days > 0 else str(day)
    if days < 61:
        return trn("{n} week ago", "{n} weeks ago", days // 7)
    if days < 730:
        return trn("{n} month ago", "{n} months ago", int(days / _DAYS_A_MONTH))
    return trn("{n} year ago", "{n} years ago", days // 365)


def facts(score: Score) -> dict[str, str]:
    """One game's figures, by their labels."""
    solved = "" if score.result is Result.WON else f"{score.solved_bbbv}/"
    return {
        "3BV": f"{solved}{score.bbbv}",
        RATE.title: _rate(score),
        tr("Efficiency"): f"{score.efficiency:.0%}",
    }


def _note(game: Entry) -> str:
    """The one thing most worth knowing about a past game."""
    if game.origin is Origin.IMPORT:
        return tr("imported")
    if game.origin is Origin.RACE:
        return tr("race")
    if game.is_practice:
        return tr("practice")
    if game.is_poor_guess:
        return tr("poor guess")
    if game.loss_verdict:
        return tr("mistake") if game.loss_verdict in MISTAKES else tr("bad luck")
    if game.result is Result.WON:
        return tr("ranked") if game.ranked else tr("one click")
    return ""


ID = GameColumn("ID", lambda game: str(game.id), is_number=True)
PLAYER = GameColumn(gettext_noop("Player"), lambda game: labels.player_name(game.player))
BOARD = GameColumn(gettext_noop("Board"), lambda game: labels.leaderboard_name(game.leaderboard))
RESULT = GameColumn(gettext_noop("Result"), lambda game: labels.result_name(game.result))
NOTE = GameColumn(gettext_noop("Note"), _note, priority=2)
ENDED = GameColumn(
    gettext_noop("Ended"), lambda game: f"{game.ended_at.astimezone():%Y-%m-%d %H:%M}", priority=1
)
TIME = GameColumn(
    gettext_noop("Time"), lambda game: labels.time_figure(game.time_ms), is_number=True
)
BBBV = GameColumn("3BV", lambda game: str(game.bbbv), is_number=True, priority=5, unit=" 3BV")
RATE = GameColumn("3BV/s", _rate, is_number=True, priority=3, unit=" 3BV/s")
DATE = GameColumn(
    gettext_noop("Date"), lambda game: f"{game.ended_at.astimezone():%Y-%m-%d}", priority=4
)
WHEN = GameColumn(gettext_noop("When"), _when, priority=2)
MODE = GameColumn(
    gettext_noop("Mode"), lambda game: labels.mode_name(game.leaderboard.mode), priority=4
)
INPUT = GameColumn(gettext_noop("Input"), lambda game: labels.device_name(game.device), priority=7)

LEADERBOARD = (
    BBBV,
    RATE,
    GameColumn(
        gettext_noop("Eff."), lambda game: f"{game.efficiency:.0%}", is_number=True, priority=6
    ),
    INPUT,
    DATE,
)
"""What every leaderboard shows after the rank, the player and the time."""
