"""What a session announces. Screens, line play and the saver all follow the same events."""

from dataclasses import dataclass

from minesweeper_textual.engine.geometry import Cell
from minesweeper_textual.engine.moves import Move
from minesweeper_textual.play.live_game import LiveGame


@dataclass(frozen=True)
class Event:
    game: LiveGame


class GameOpened(Event):
    """Another game is now the one in hand."""


@dataclass(frozen=True)
class Moved(Event):
    move: Move
    changed: list[Cell]


class ClockSwitched(Event):
    """The game was paused or continued."""


class GameEnded(Event):
    """It was won, lost or given up."""


class ResultStored(Event):
    """The ended game has its standing."""


class StatusChanged(Event):
    """The database had news: of the game's result or holder, or of its own failure or recovery."""
