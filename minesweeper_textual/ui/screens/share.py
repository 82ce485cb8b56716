"""Shows an ended game's board code, and exports the game."""

from collections.abc import Iterable
from io import BytesIO
from pathlib import Path

from textual.widget import Widget

from minesweeper_textual.formats.exchange import export_bytes
from minesweeper_textual.formats.files import naming, write_bytes
from minesweeper_textual.formats.mouse_log import Replay
from minesweeper_textual.formats.share_code import share_code_of
from minesweeper_textual.ui.background import Background
from minesweeper_textual.ui.screens.dialog import Dialog, text


class ShareDialog(Dialog[None]):
    def __init__(self, replay: Replay) -> None:
        exports = {
            "export('.evf')": "EVF replay",
            "export('.mbf')": "MBF",
            "export('.txt')": "Text",
        }
        super().__init__("Share", copy="Copy code", **exports, close="Close")
        self._replay = replay
        self._code = text(classes="code")
        self._background = Background(self, self._refuse)

    def body(self) -> Iterable[Widget]:
        yield text("Anyone can play this board from its code, in the menu or with --board:")
        yield from (self._code, self.fault)

    def on_mount(self) -> None:
        Background(self, self._refuse).run(
            lambda: share_code_of(self._replay.record), self._code.update
        )

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(str(self._code.content))
        is_our_page = self.app.is_web and not self.app.account.identity.is_guest
        if not is_our_page:  # which can tell whether it worked, and says so
            self._tell("Asked the terminal to copy. If nothing pastes, select it with Shift held.")

    def action_export(self, suffix: str) -> None:
        ended_at = self._replay.ended_at
        name = f"minesweeper{ended_at.strftime('-%Y%m%d-%H%M%S') if ended_at else ''}{suffix}"
        deliver = self._download if self.app.is_web else self._save
        self._background.run(
            lambda: export_bytes(self._replay, suffix), lambda data: deliver(name, data)
        )

    def _download(self, name: str, data: bytes) -> None:
        self.app.deliver_binary(BytesIO(data), save_filename=name)
        self._tell(f"Downloading {name}")

    def _save(self, name: str, data: bytes) -> None:
        def write() -> str:
            with naming(name):
                write_bytes(name, data, overwrite=False)
                return f"Saved {Path(name).resolve()}"

        self._background.run(write, self._tell)

    def _tell(self, news: str) -> None:
        self.fault.set_classes("fault fine").update(news)

    def _refuse(self, error: Exception) -> None:
        self.fault.set_classes("fault")
        self.show_fault(error)
