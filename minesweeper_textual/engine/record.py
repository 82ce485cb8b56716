"""A game as it is kept: a layout and a timed log. All else about it derives from this."""

from dataclasses import dataclass
from datetime import date
from enum import Enum, StrEnum, auto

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


COMPETITIVE = (Origin.RANDOM, Origin.DAILY)


class PracticeReason(Enum):
    """Why a win would not be ranked."""

    SEEDED = auto()
    GIVEN_LAYOUT = auto()
    REPEATED = auto()
    LOSS_UNDONE = auto()
    SCRIPTED = auto()
    IMPORTED = auto()
    GRADED = auto()
    RACE = auto()
    ASSISTED = auto()
    STOPPED_IN_SIGHT = auto()


_PRACTICE_ORIGINS = {
    Origin.SEED: PracticeReason.SEEDED,
    Origin.LAYOUT: PracticeReason.GIVEN_LAYOUT,
    Origin.RETRY: PracticeReason.REPEATED,
    Origin.UNDONE_LOSS: PracticeReason.LOSS_UNDONE,
    Origin.SCRIPT: PracticeReason.SCRIPTED,
    Origin.IMPORT: PracticeReason.IMPORTED,
    Origin.GRADED: PracticeReason.GRADED,
    Origin.RACE: PracticeReason.RACE,
}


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

    def __post_init__(self) -> None:
        if self.layout and self.start in self.layout.mines:  # the first click lost
            object.__setattr__(self, "start", None)

    @property
    def assisted(self) -> bool:
        return any(move.action in ASSISTS for move in self.moves)

    @property
    def practice_reason(self) -> PracticeReason | None:
        if self.origin in _PRACTICE_ORIGINS:
            return _PRACTICE_ORIGINS[self.origin]
        first_help = next((move.action for move in self.moves if move.action in ASSISTS), None)
        if first_help is Action.STOP_IN_SIGHT:
            return PracticeReason.STOPPED_IN_SIGHT
        return PracticeReason.ASSISTED if first_help else None

    def replay(self) -> Board:
        board = Board(self.size, self.layout)
        for move in self.moves:
            board.apply(move)
        return board
