"""Shows an ended game's board code and link, and exports the game."""

from collections.abc import Iterable
from pathlib import Path

from textual.containers import HorizontalGroup
from textual.widget import Widget

from minesweeper_textual.formats.board_code import board_code_of
from minesweeper_textual.formats.board_link import board_link_of
from minesweeper_textual.formats.exchange import export_bytes
from minesweeper_textual.formats.files import naming, write_bytes
from minesweeper_textual.formats.replay import Replay
from minesweeper_textual.language.records import result_line
from minesweeper_textual.language.translation import tr
from minesweeper_textual.ui.app import MinesweeperApp
from minesweeper_textual.ui.screens.base import BaseScreen
from minesweeper_textual.ui.screens.copy import copy_advice, copy_and_show
from minesweeper_textual.ui.screens.dialog import Dialog, text
from minesweeper_textual.ui.widgets.background import BackgroundJob


def copy_result(screen: BaseScreen, replay: Replay) -> None:
    def word() -> str:
        club, day = screen.app.club, replay.record.day
        line = result_line(replay.record, club.dailies.streak(club.viewer_id, day).current)
        return f"{line} {_link_to(replay, screen.app)}".rstrip()

    def copy(line: str) -> None:
        if screen.is_active:
            copy_and_show(screen.app, line)

    BackgroundJob(screen).run(word, copy)


def _link_to(replay: Replay, app: MinesweeperApp) -> str:
    return app.club.games.link_to(replay, app.client.site)


class ShareDialog(Dialog[None]):
    def __init__(self, replay: Replay) -> None:
        exports = {
            "export('.evf')": tr("EVF replay"),
            "export('.mbf')": "MBF",
            "export('.txt')": tr("Text"),
        }
        if self.app.client.is_served and not self.app.client.is_browser:  # SSH carries no file
            exports = {}
        super().__init__(tr("Share"), copy=tr("Copy code"), **exports, close=tr("Close"))
        self._replay = replay
        self._code, self._board_link = text(classes="link"), text(classes="link")
        self._page_link = text(classes="page")
        self._about_page = text(tr("Its page in the club:"), classes="heading")
        self._page_button = self.button("copy_page_link", tr("Copy the page's link"))
        # Their room is kept, so that no other button moves.
        self._about_page.visible = self._page_button.visible = False
        self.AUTO_FOCUS = ".buttons:last-child Button"  # type: ignore[misc]
        self._background = BackgroundJob(self)

    def body(self) -> Iterable[Widget]:
        yield text(
            tr("For “Play a board code”: the code, or a link that leaves out the first click.")
        )
        yield from (self._code, self._board_link, self._about_page, self._page_link, self.fault)
        board_button = self.button("copy_board_link", tr("Copy the board's link"))
        yield HorizontalGroup(board_button, self._page_button, classes="buttons")

    def on_mount(self) -> None:
        def show_page_link(link: str) -> None:
            self._page_link.show(link)
            self._about_page.visible = self._page_button.visible = bool(link)

        replay, app, site = self._replay, self.app, self.app.client.site
        assert replay.record.layout is not None
        self._board_link.show(
            f"{site}?mode={replay.record.mode}&" * bool(site) + board_link_of(replay.record.layout)
        )
        coding = BackgroundJob(self)
        coding.run(lambda: board_code_of(replay.record), self._code.show)
        BackgroundJob(self).run(lambda: _link_to(replay, app), show_page_link)

    def action_copy(self) -> None:
        self._copy(self._code.text.plain)

    def action_copy_board_link(self) -> None:
        self._copy(self._board_link.text.plain)

    def action_copy_page_link(self) -> None:
        self._copy(self._page_link.text.plain)

    def _copy(self, words: str) -> None:
        self.app.copy_to_clipboard(words)
        if not self.app.client.is_own_page:  # which says whether it worked
            self.show_news(copy_advice())

    def action_export(self, suffix: str) -> None:
        ended_at = self._replay.ended_at
        stamp = f"{ended_at.astimezone():-%Y%m%d-%H%M%S}" if ended_at else ""
        name = f"minesweeper{stamp}{suffix}"
        deliver = self._download if self.app.client.is_browser else self._save
        self._background.run(
            lambda: export_bytes(self._replay, suffix), lambda data: deliver(name, data)
        )

    def _download(self, name: str, data: bytes) -> None:
        self.app.page.download(name, data)
        self.show_news(tr("Downloading {file}", file=name))

    def _save(self, name: str, data: bytes) -> None:
        def write() -> Path:
            with naming(name):
                write_bytes(name, data, overwrite=False)
                return Path(name).resolve()

        self._background.run(write, lambda path: self.show_news(tr("Saved {file}", file=path)))
