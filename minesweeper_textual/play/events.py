"""What a session announces. Screens, line play and the saver all follow the same events."""

from dataclasses import dataclass

from minesweeper_textual.engine.geometry import Cell
from minesweeper_textual.engine.moves import Move
from minesweeper_textual.play.live_game import LiveGame


@dataclass(frozen=True)
class GameOpened:
    """Another game is now the one in hand."""

    game: LiveGame


@dataclass(frozen=True)
class Moved:
    game: LiveGame
    move: Move
    changed: list[Cell]


@dataclass(frozen=True)
class ClockSwitched:
    """The game was paused or continued."""

    game: LiveGame


@dataclass(frozen=True)
class GameEnded:
    """It was won, lost or given up."""

    game: LiveGame


@dataclass(frozen=True)
class ResultStored:
    """The ended game has its standing."""

    game: LiveGame


@dataclass(frozen=True)
class StatusChanged:
    """The database had news: of the game's result or holder, or of its own failure or recovery."""

    game: LiveGame


Event = GameOpened | Moved | ClockSwitched | GameEnded | ResultStored | StatusChanged
