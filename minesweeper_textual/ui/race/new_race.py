"""Asks for a race's board, rounds and limit, and a cup's days too, and makes it."""

from collections.abc import Iterable

from textual.containers import HorizontalGroup
from textual.widget import Widget
from textual.widgets import Static

from minesweeper_textual.engine.geometry import LEVELS, BoardSize
from minesweeper_textual.language.labels import size_name
from minesweeper_textual.language.translation import gettext_noop, tr
from minesweeper_textual.rules.races import USUAL_DAYS, USUAL_MINUTES, USUAL_ROUNDS, RacePlan
from minesweeper_textual.ui.input.cycling import next_after
from minesweeper_textual.ui.screens.dialog import Dialog
from minesweeper_textual.ui.widgets.background import BackgroundJob
from minesweeper_textual.ui.widgets.number_field import NumberField

_STEPS = (-1, 1)


class NewRaceDialog(Dialog[str]):
    """Closes with the race's code."""

    AUTO_FOCUS = "Button.-primary"

    def __init__(self, size_in_hand: BoardSize, *, is_cup: bool) -> None:
        super().__init__(
            tr("New cup") if is_cup else tr("New race"), submit=tr("Make it"), close=tr("Cancel")
        )
        self._sizes = list(dict.fromkeys([*LEVELS.values(), size_in_hand]))
        self._board_size = size_in_hand
        self._size_button = self.button("next_size", self._size_label)
        self._rounds = NumberField(
            tr("Boards") if is_cup else tr("Rounds"),
            USUAL_ROUNDS,
            _STEPS,
            gettext_noop("The rounds must be a whole number."),
        )
        self._minutes = NumberField(
            tr("Minutes"),
            USUAL_MINUTES,
            _STEPS,
            gettext_noop("The minutes must be a whole number."),
        )
        complaint = gettext_noop("The days must be a whole number.")
        self._days = NumberField(tr("Days"), USUAL_DAYS, _STEPS, complaint) if is_cup else None
        self._making = BackgroundJob(self)

    @property
    def _size_label(self) -> str:
        return f"{size_name(self._board_size)} ▶"

    def body(self) -> Iterable[Widget]:
        yield HorizontalGroup(Static(tr("Board")), self._size_button, classes="field board")
        yield from filter(None, [self._rounds, self._minutes, self._days, self.fault])

    def action_next_size(self) -> None:
        self._board_size = next_after(self._board_size, self._sizes)
        self._size_button.label = self._size_label

    def action_submit(self) -> None:
        def make() -> str:
            days = self._days.number if self._days else None
            return races.create(
                RacePlan(self._board_size, self._rounds.number, self._minutes.number, days)
            )

        races = self.app.club.races
        if not self._making.is_busy:  # a second press must not make a second race
            self._making.run(make, self.finish)
