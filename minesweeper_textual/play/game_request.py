"""Turns a request for a game into the record that a new game starts from."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date
from typing import Self

from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.geometry import BoardSize, Cell
from minesweeper_textual.engine.lanes import lanes_for
from minesweeper_textual.engine.layout import (
    Grade,
    Layout,
    Mode,
    most_mines_with_opening,
    too_dense_for_opening,
)
from minesweeper_textual.engine.record import Origin, Record
from minesweeper_textual.play.notices import Happening, Notice, TooDenseForOpening
from minesweeper_textual.play.preferences import Preferences
from minesweeper_textual.rules.races import RaceState
from minesweeper_textual.solver.generator import DAILY_SIZE
from minesweeper_textual.solver.playout import Playout


@dataclass(frozen=True)
class GameRequest:
    """What the player asked for. Whatever is None comes from their preferences."""

    size: BoardSize | None = None
    mode: Mode | None = None
    seed: int | None = None
    layout: Layout | None = None
    start: Cell | None = None
    daily: bool = False
    day: date | None = None
    """With ``daily``: a past day, whose board is practice."""
    logic: Grade | None = None
    """It implies the no-guess mode."""
    race: RaceState | None = None
    """For this player's game in the round that is theirs to play now."""
    is_todays_daily: bool = False
    """For a given layout. Playing it would cost the ranked attempt."""

    def recognised(self, todays_daily: Callable[[], Record]) -> Self:
        """For a given layout, what it is and what its start promises. It runs the solver."""
        if not (layout := self.layout):
            return self
        if layout.size == DAILY_SIZE and layout == (daily := todays_daily()).layout:
            mode = self.mode or daily.mode
            return replace(self, mode=mode, start=daily.start, is_todays_daily=True)
        if self.mode:
            return self
        if self.start is None or layout.numbers[self.start]:
            return replace(self, mode=Mode.CLASSIC)
        playout = Playout(layout.size, lanes_for(layout.size).set_of(layout.mines), self.start)
        return replace(self, mode=Mode.OPENING if playout.follow_logic() else Mode.NO_GUESS)

    def resolve(self, preferences: Preferences) -> tuple[Record, list[Notice]]:
        """The new game's record, and anything that the player must be told before play."""
        mode = Mode.NO_GUESS if self.logic else self.mode or preferences.mode
        notices: list[Notice] = [Happening.GIVEN_BOARD_IS_DAILY] * self.is_todays_daily
        if layout := self.layout:
            return Record(layout.size, mode, Origin.LAYOUT, layout, start=self.start), notices
        size = self.size or preferences.size
        if self.size is None and not can_be_laid(size, mode):  # two windows' choices were merged
            size = Preferences().size
        if not can_be_laid(size, mode):
            raise InputError("{cause} No-guess boards need one.", cause=too_dense_for_opening(size))
        if mode is Mode.OPENING and size.mines > most_mines_with_opening(size):
            mode = Mode.CLASSIC
            notices.append(TooDenseForOpening(size))
        is_as_before = self.mode is None and self.seed is None and mode is Mode.NO_GUESS
        logic = self.logic or (preferences.grade if is_as_before else None)
        origin = Origin.GRADED if logic else Origin.RANDOM
        origin = origin if self.seed is None else Origin.SEED
        return Record(size, mode, origin, seed=self.seed, logic=logic), notices


def can_be_laid(size: BoardSize, mode: Mode) -> bool:
    return mode is not Mode.NO_GUESS or size.mines <= most_mines_with_opening(size)
