"""Asks for a board size, and checks it as it is typed."""

from collections.abc import Iterable

from textual.widget import Widget

from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.geometry import BoardSize
from minesweeper_textual.language.notices import describe_notices
from minesweeper_textual.language.translation import tr
from minesweeper_textual.play.game_request import GameRequest
from minesweeper_textual.ui.screens.dialog import Dialog
from minesweeper_textual.ui.widgets.number_field import size_fields


class CustomSizeDialog(Dialog[BoardSize]):
    def __init__(self, size: BoardSize) -> None:
        super().__init__(tr("Custom size"), submit=tr("Play"), close=tr("Cancel"))
        if self.app.client.is_touch:  # the steppers need no keyboard
            self.AUTO_FOCUS = "Button.-primary"  # type: ignore[misc]
        self._fields = size_fields(size)

    def body(self) -> Iterable[Widget]:
        yield from self._fields
        yield self.fault

    def on_input_changed(self) -> None:
        self._checked_size()

    def action_submit(self) -> None:
        if size := self._checked_size():
            self.finish(size)

    def _checked_size(self) -> BoardSize | None:
        try:
            size = BoardSize(*(field.number for field in self._fields))
            _, notices = GameRequest(size).resolve(self.app.account.preferences)
        except InputError as error:
            self.show_fault(error)
            return None
        density = tr(
            "{share:.0%} of the cells are mines. Expert has 21%.", share=size.mines / size.area
        )
        self.show_news(describe_notices(notices) or density)
        return size
