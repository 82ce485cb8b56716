"""Shows an ended game's board code, and exports the game."""

from collections.abc import Iterable
from io import BytesIO
from pathlib import Path

from textual.widget import Widget

from minesweeper_textual.engine.record import Record
from minesweeper_textual.formats.board_code import board_code_of
from minesweeper_textual.formats.exchange import export_bytes
from minesweeper_textual.formats.files import naming, write_bytes
from minesweeper_textual.formats.replay import Replay
from minesweeper_textual.language.records import result_line
from minesweeper_textual.language.translation import tr
from minesweeper_textual.play.records import Records
from minesweeper_textual.ui.screens.base import BaseScreen
from minesweeper_textual.ui.screens.dialog import Dialog, text
from minesweeper_textual.ui.widgets.background import BackgroundJob


def copy_result(screen: BaseScreen, record: Record) -> None:
    """The line is shown too, in case the terminal cannot copy."""

    def word() -> str:
        records = Records(screen.app.account)
        return result_line(record, records.daily_streak(records.own_id).current)

    def copy(line: str) -> None:
        screen.app.copy_to_clipboard(line)
        screen.say(tr("Copied: {line}", line=line))

    BackgroundJob(screen).run(word, copy)


class ShareDialog(Dialog[None]):
    def __init__(self, replay: Replay) -> None:
        exports = {
            "export('.evf')": tr("EVF replay"),
            "export('.mbf')": "MBF",
            "export('.txt')": tr("Text"),
        }
        super().__init__(tr("Share"), copy=tr("Copy code"), **exports, close=tr("Close"))
        self._replay = replay
        self._code = text(classes="code")
        self._background = BackgroundJob(self, self.show_fault)

    def body(self) -> Iterable[Widget]:
        yield text(tr("Anyone can play this board from its code, with “Play a board code”:"))
        yield from (self._code, self.fault)

    def on_mount(self) -> None:
        BackgroundJob(self, self.show_fault).run(
            lambda: board_code_of(self._replay.record), self._code.show
        )

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(self._code.text.plain)
        if not self.app.client.is_own_page:  # which says whether it worked
            self.show_news(
                tr("Asked the terminal to copy. If nothing pastes, select it with Shift held.")
            )

    def action_export(self, suffix: str) -> None:
        ended_at = self._replay.ended_at
        stamp = f"{ended_at.astimezone():-%Y%m%d-%H%M%S}" if ended_at else ""
        name = f"minesweeper{stamp}{suffix}"
        deliver = self._download if self.app.client.is_browser else self._save
        self._background.run(
            lambda: export_bytes(self._replay, suffix), lambda data: deliver(name, data)
        )

    def _download(self, name: str, data: bytes) -> None:
        self.app.deliver_binary(BytesIO(data), save_filename=name)
        self.show_news(tr("Downloading {file}", file=name))

    def _save(self, name: str, data: bytes) -> None:
        def write() -> Path:
            with naming(name):
                write_bytes(name, data, overwrite=False)
                return Path(name).resolve()

        self._background.run(write, lambda path: self.show_news(tr("Saved {file}", file=path)))
