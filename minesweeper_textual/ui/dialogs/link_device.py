"""Shows this browser's link code, and takes another's."""

from collections.abc import Iterable

from textual.widget import Widget
from textual.widgets import Button

from minesweeper_textual.language.labels import player_name
from minesweeper_textual.language.translation import tr
from minesweeper_textual.play.session import Session
from minesweeper_textual.storage.values import LINK_MINUTES
from minesweeper_textual.ui.background import BackgroundJob
from minesweeper_textual.ui.dialogs.base import text
from minesweeper_textual.ui.dialogs.prompt import PromptDialog

_SECONDS_TO_SAVE = 2.0


class LinkDeviceDialog(PromptDialog[None]):
    def __init__(self, session: Session) -> None:
        def link(typed: str) -> None:
            session.saver.flush(_SECONDS_TO_SAVE)
            session.account.link(typed)

        super().__init__(tr("Link a device"), tr("Or type the other device's code here:"), link)
        if self.app.is_touch:  # the keyboard would cover the code
            self.AUTO_FOCUS = "Button"  # type: ignore[misc]
        self._code = text(classes="code")
        self._is_linked = False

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
        self._is_linked, name = True, player_name(self.app.account.name)
        self.query(".frame > Static, Input").set(display=False)
        self._code.display = True
        self._code.update(tr("Linked. You now play as {name}.", name=name))
        self.query_one(Button).focus()

    def action_submit(self) -> None:
        (self.action_close if self._is_linked else super().action_submit)()

    def action_close(self) -> None:
        """The page then loads afresh, to bring in the other device's settings and games."""
        if self._is_linked:
            self.app.tell_page(reload=True)
        super().action_close()
