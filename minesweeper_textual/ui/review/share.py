"""Shows an ended game's link and board code, and exports the game."""

from collections.abc import Iterable
from pathlib import Path
from urllib.parse import parse_qsl

from textual.containers import HorizontalGroup, VerticalGroup
from textual.widget import Widget

from minesweeper_textual.formats.board_code import board_code_of
from minesweeper_textual.formats.board_link import board_link_of
from minesweeper_textual.formats.exchange import export_bytes
from minesweeper_textual.formats.files import naming, write_bytes
from minesweeper_textual.formats.replay import Replay
from minesweeper_textual.language.door import whose_daily
from minesweeper_textual.language.records import result_line
from minesweeper_textual.language.translation import tr
from minesweeper_textual.ui.app import MinesweeperApp
from minesweeper_textual.ui.routes import GivenBoard
from minesweeper_textual.ui.screens.base import BaseScreen
from minesweeper_textual.ui.screens.copy import copy_and_show, copy_in_dialog
from minesweeper_textual.ui.screens.dialog import Dialog, text
from minesweeper_textual.ui.widgets.background import BackgroundJob
from minesweeper_textual.ui.widgets.line import Line


def copy_result(screen: BaseScreen, replay: Replay) -> None:
    def word() -> str:
        club, day = screen.app.club, replay.record.day
        line = result_line(replay.record, club.dailies.streak(club.viewer_id, day).current)
        if day:
            line += f" · {whose_daily(replay.record, club.settings())}"
        return f"{line} {_link_to(replay, screen.app)}".rstrip()

    def copy(line: str) -> None:
        if screen.is_active:
            copy_and_show(screen.app, line)

    BackgroundJob(screen).run(word, copy)


def _link_to(replay: Replay, app: MinesweeperApp) -> str:
    return app.club.games.link_to(replay, app.client.site)


class ShareDialog(Dialog[None]):
    AUTO_FOCUS = "Button.-primary"

    def __init__(self, replay: Replay) -> None:
        super().__init__(tr("Share"), close=tr("Close"))
        assert replay.record.layout is not None
        self._replay, self._query = replay, board_link_of(replay.record.layout)
        self._link, self._code = Line(name="link"), Line(name="link")
        self._about_link, self._about_code = text(classes="fine"), text(classes="fine")
        self.primary = "copy_code"
        self._link_button = self.button("copy_link", tr("Copy link"))
        self._code_button = self.button("copy_code", tr("Copy code"))
        self._background = BackgroundJob(self)

    def body(self) -> Iterable[Widget]:
        link = VerticalGroup(text(tr("Link"), "term"), self._link, self._about_link)
        code = VerticalGroup(text(tr("Board code"), "term"), self._code, self._about_code)
        self._link_row = HorizontalGroup(link, self._link_button, classes="offer")
        self._link_row.display = False
        yield from (self._link_row, HorizontalGroup(code, self._code_button, classes="offer"))
        formats = {"export('.evf')": tr("EVF replay"), "export('.mbf')": "MBF"}
        formats["export('.txt')"] = tr("Text")
        if self.app.client.is_served and not self.app.client.is_browser:  # SSH carries no file
            formats = {}
        formats["copy_query"] = tr("Copy for websites")
        yield text(tr("For other programs"), "term")
        buttons = (self.button(*each) for each in formats.items())
        yield from (HorizontalGroup(*buttons, classes="buttons formats"), self.fault)

    def on_mount(self) -> None:
        def show_page(link: str) -> None:
            if link:
                self._lead_with(link, tr("It opens this game's page in the club."))

        replay, app, record = self._replay, self.app, self._replay.record
        self._about_code.show(
            tr(
                "This game is on no website, so it has no link. Send this code, which another"
                " player pastes into “Play a board code” in their menu."
            )
        )
        if site := app.client.site:
            fields = dict(parse_qsl(self._query))
            board = GivenBoard(mode=record.mode, start=record.start, b=fields["b"], m=fields["m"])
            about = tr("It opens the same board in a browser, ready to play.")
            self._lead_with(site + board.address.removeprefix("/"), about)
        BackgroundJob(self).run(lambda: board_code_of(record), self._code.show)
        BackgroundJob(self).run(lambda: _link_to(replay, app), show_page)

    def _lead_with(self, link: str, about: str) -> None:
        self._link.show(link)
        self._about_link.show(about)
        self._about_code.show(tr("Another player can paste it into their own game."))
        self._link_row.display = True
        self._link_button.variant, self._code_button.variant = "primary", "default"
        if self.focused in (None, self._code_button):
            self._link_button.focus()

    def action_copy(self) -> None:
        self._copy(self._link if self._link.text else self._code)

    def action_copy_link(self) -> None:
        self._copy(self._link)

    def action_copy_code(self) -> None:
        self._copy(self._code)

    def action_copy_query(self) -> None:
        copy_and_show(self.app, self._query)

    def _copy(self, line: Line) -> None:
        """Text that is cut short here is shown whole, since it may have to be selected."""
        if line.text.cell_length > line.size.width:
            copy_and_show(self.app, line.text.plain)
        elif line.text:
            copy_in_dialog(self, line.text.plain)

    def action_export(self, suffix: str) -> None:
        ended_at = self._replay.ended_at
        stamp = f"{ended_at.astimezone():-%Y%m%d-%H%M%S}" if ended_at else ""
        name = f"minesweeper{stamp}{suffix}"
        deliver = self.download if self.app.client.is_browser else self._save
        self._background.run(
            lambda: export_bytes(self._replay, suffix), lambda data: deliver(name, data)
        )

    def _save(self, name: str, data: bytes) -> None:
        def write() -> Path:
            with naming(name):
                write_bytes(name, data, overwrite=False)
                return Path(name).resolve()

        self._background.run(write, lambda path: self.show_news(tr("Saved {file}", file=path)))
