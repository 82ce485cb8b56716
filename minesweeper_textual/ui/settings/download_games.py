"""Gives a visitor all of their games: as a file in a browser, and as a link by SSH."""

import shlex
from collections.abc import Iterable
from functools import partial

from textual.widget import Widget
from textual.widgets import Button

from minesweeper_textual.club.downloads import FILE_NAME
from minesweeper_textual.language.translation import sentences, tr, trn
from minesweeper_textual.storage.values import DOWNLOAD_MINUTES
from minesweeper_textual.ui.screens.copy import copy_in_dialog
from minesweeper_textual.ui.screens.dialog import Dialog, text
from minesweeper_textual.ui.widgets.background import BackgroundJob


class DownloadGamesDialog(Dialog[None]):
    def __init__(self) -> None:
        is_browser = self.app.client.is_browser
        offer = {"download": tr("Download")} if is_browser else {"copy": tr("Copy link")}
        super().__init__(tr("Download my games"), **offer, close=tr("Close"))
        self.set_class(not is_browser, "by-link")
        self._about, self._link = text(), text(classes="link")
        self._job = BackgroundJob(self)

    def body(self) -> Iterable[Widget]:
        yield from (self._about, self._link, self.fault)

    def on_mount(self) -> None:
        self._link.display = False
        self._job.run(self._prepare, lambda found: self._show(*found))

    def _prepare(self) -> tuple[int, str]:
        downloads, client = self.app.club.downloads, self.app.client
        has_link = (count := downloads.count()) and not client.is_browser
        return count, downloads.offer_link(client.site or "") if has_link else ""

    def _show(self, count: int, link: str) -> None:
        offer, close = self.query(Button)
        if not count:
            self._about.show(tr("You have no games here yet. Finish one, and come back."))
            offer.display, close.variant, close.label = False, "primary", tr("Back to the game")
            close.focus()
            return
        about = sentences(
            trn("The file holds your {n} game.", "The file holds your {n} games.", count),
            tr("To add it to your history on your own computer, run:"),
        )
        me = [f"--me={name}"] if (name := self.app.account.name) else []
        lines = [about, "", "  " + shlex.join(["minesweeper", "import", FILE_NAME, *me])]
        if link:
            warning = tr(
                "Anyone who has this link can download it for the next {count} minutes:",
                count=DOWNLOAD_MINUTES,
            )
            lines += ["", warning]
            self._link.display = True
            self._link.show(link)
        self._about.show("\n".join(lines))

    def action_copy(self) -> None:
        if self._link.text:
            copy_in_dialog(self, self._link.text.plain)

    def action_download(self) -> None:
        if not self._job.is_busy:
            self.show_news(tr("Gathering your games…"))
            self._job.run(self.app.club.downloads.own_file, partial(self.download, FILE_NAME))
