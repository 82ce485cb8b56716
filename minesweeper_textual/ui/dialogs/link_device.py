"""Shows this browser's link code, and takes another's."""

from collections.abc import Iterable

from textual.widget import Widget

from minesweeper_textual.language.labels import player_name
from minesweeper_textual.language.translation import tr
from minesweeper_textual.play.session import Session
from minesweeper_textual.storage.values import LINK_MINUTES
from minesweeper_textual.ui.background import BackgroundJob
from minesweeper_textual.ui.dialogs.base import text
from minesweeper_textual.ui.dialogs.prompt import PromptDialog

_SECONDS_TO_SAVE = 2.0
_SECONDS_TO_READ = 2.0


class LinkDeviceDialog(PromptDialog[None]):
    def __init__(self, session: Session) -> None:
        def link(typed: str) -> None:
            session.saver.flush(_SECONDS_TO_SAVE)
            session.account.link(typed)

        super().__init__(tr("Link a device"), tr("Or type the other device's code here:"), link)
        if self.app.is_touch:  # the keyboard would cover the code
            self.AUTO_FOCUS = "Button"  # type: ignore[misc]
        self._code = text(classes="code")

    def body(self) -> Iterable[Widget]:
        yield text(
            tr(
                "To be this player on another device, open this dialog there and type the code."
                " It works once, for {count} minutes. The games of both are kept.",
                count=LINK_MINUTES,
            )
        )
        yield from (self._code, *super().body())

    def on_mount(self) -> None:
        BackgroundJob(self, self.show_fault).run(
            self.app.account.offer_link_code,
            lambda code: self._code.update(f"{code[:4]} {code[4:]}"),
        )

    def accepted(self, answer: None) -> None:
        """The page loads afresh, to bring in the other device's settings and games."""
        self._code.update("")
        self.show_news(
            tr("Linked. You now play as {name}.", name=player_name(self.app.account.name))
        )
        self.app.tell_page(reload_in=_SECONDS_TO_READ)
