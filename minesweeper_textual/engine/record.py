"""A game as it is kept: a layout and a timed log. All else about it derives from this."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from minesweeper_textual.engine.game import Board
from minesweeper_textual.engine.geometry import BoardSize
from minesweeper_textual.engine.layout import Layout, Mode
from minesweeper_textual.engine.moves import ASSISTS, Action, Move


class Origin(StrEnum):
    """Where a board came from. The values are stored."""

    RANDOM = "random"
    DAILY = "daily"
    SEED = "seed"
    LAYOUT = "layout"
    RETRY = "retry"
    UNDONE_LOSS = "undone-loss"
    SCRIPT = "script"
    IMPORT = "import"


COMPETITIVE = (Origin.RANDOM, Origin.DAILY)
_PRACTICE_REASONS = {
    Origin.SEED: "seeded board",
    Origin.LAYOUT: "given layout",
    Origin.RETRY: "same board again",
    Origin.UNDONE_LOSS: "loss undone",
    Origin.SCRIPT: "input is not a terminal",
    Origin.IMPORT: "imported",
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
    start: int | None = None
    """A safe cell that was opened first, or that is marked to be."""
    seed: int | None = None
    day: date | None = None
    """The date of the daily board that this is, or repeats."""

    def __post_init__(self) -> None:
        if self.layout and self.start in self.layout.mines:  # the first click lost
            object.__setattr__(self, "start", None)

    @property
    def assisted(self) -> bool:
        return any(move.action in ASSISTS for move in self.moves)

    @property
    def practice_reason(self) -> str | None:
        """Why a win would not be ranked, or None if it would."""
        first_help = next((move.action for move in self.moves if move.action in ASSISTS), None)
        helped = "clock stopped in line play" if first_help is Action.STOP_IN_SIGHT else "assisted"
        return _PRACTICE_REASONS.get(self.origin) or (helped if first_help else None)

    def replay(self) -> Board:
        board = Board(self.size, self.layout)
        for move in self.moves:
            board.apply(move)
        return board
