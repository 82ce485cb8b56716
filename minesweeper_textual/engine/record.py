"""A game as it is kept: a layout and a timed log. All else about it derives from this."""

from dataclasses import dataclass, replace
from datetime import date, datetime
from enum import StrEnum

from minesweeper_textual.engine.board import Board
from minesweeper_textual.engine.geometry import BoardSize, Cell
from minesweeper_textual.engine.layout import Grade, Layout, Mode
from minesweeper_textual.engine.moves import ASSISTS, Action, Move


class Origin(StrEnum):
    """Where a layout came from. The values are stored."""

    RANDOM = "random"
    DAILY = "daily"
    SEED = "seed"
    LAYOUT = "layout"
    RETRY = "retry"
    UNDONE_LOSS = "undone-loss"
    SCRIPT = "script"
    IMPORT = "import"
    GRADED = "graded"
    RACE = "race"


@dataclass(frozen=True)
class Record:
    size: BoardSize
    mode: Mode
    origin: Origin = Origin.RANDOM
    layout: Layout | None = None
    """None until the first cell is opened, unless the layout was given."""
    moves: tuple[Move, ...] = ()
    time_ms: int = 0
    start: Cell | None = None
    """A safe cell that was opened first, or that is marked to be."""
    seed: int | None = None
    day: date | None = None
    """The date of the daily board that this is, or repeats."""
    logic: Grade | None = None
    left_in_sight_at: datetime | None = None
    """When a connection dropped with the board still showing. The clock has run on since then."""

    def __post_init__(self) -> None:
        if self.layout and self.start in self.layout.mines:  # The first click hit a mine.
            object.__setattr__(self, "start", None)

    @property
    def assisted(self) -> bool:
        return any(move.action in ASSISTS for move in self.moves)

    def marked(self, action: Action) -> "Record":
        """Log a reason for being practice. It goes before the last move, which may end the game."""
        *earlier, last = self.moves
        return replace(self, moves=(*earlier, Move(action, time_ms=last.time_ms), last))

    def replay(self) -> Board:
        board = Board(self.size, self.layout)
        for move in self.moves:
            board.apply(move)
        return board
