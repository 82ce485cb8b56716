"""Turns a request for a board into the record that a new game starts from."""

from dataclasses import dataclass

from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.geometry import BoardSize
from minesweeper_textual.engine.layout import (
    Layout,
    Mode,
    most_mines_with_opening,
    too_dense_for_opening,
)
from minesweeper_textual.engine.record import Origin, Record
from minesweeper_textual.play.preferences import Preferences


@dataclass(frozen=True)
class BoardRequest:
    """What the player asked for. Whatever is None comes from their preferences."""

    size: BoardSize | None = None
    mode: Mode | None = None
    seed: int | None = None
    layout: Layout | None = None
    start: int | None = None
    daily: bool = False

    def resolve(self, preferences: Preferences) -> tuple[Record, str]:
        """The new game's record, and anything that the player must be told before play."""
        mode = self.mode or preferences.mode
        if self.layout:
            return Record(self.layout.size, mode, Origin.LAYOUT, self.layout, start=self.start), ""
        size, notice = self.size or preferences.size, ""
        if self.size is None and not can_be_laid(size, mode):  # two windows' choices were merged
            size = Preferences().size
        if not can_be_laid(size, mode):
            raise InputError(f"{too_dense_for_opening(size)} No-guess boards need one.")
        if mode is Mode.OPENING and size.mines > most_mines_with_opening(size):
            mode = Mode.CLASSIC
            notice = f"{too_dense_for_opening(size)} Playing classic: only the first cell is safe."
        origin = Origin.RANDOM if self.seed is None else Origin.SEED
        return Record(size, mode, origin, seed=self.seed), notice


def can_be_laid(size: BoardSize, mode: Mode) -> bool:
    return mode is not Mode.NO_GUESS or size.mines <= most_mines_with_opening(size)
