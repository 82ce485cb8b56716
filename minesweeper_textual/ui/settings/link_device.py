"""Shows this device's link code, and takes another's."""

from collections.abc import Iterable

from textual.widget import Widget
from textual.widgets import Button

from minesweeper_textual.language.labels import player_name
from minesweeper_textual.language.translation import tr
from minesweeper_textual.play import clock
from minesweeper_textual.storage.values import LINK_MINUTES
from minesweeper_textual.ui.screens.dialog import text
from minesweeper_textual.ui.screens.prompt import PromptDialog
from minesweeper_textual.ui.widgets.background import BackgroundJob

_LOOK_SECONDS = 1.0


class LinkDeviceDialog(PromptDialog[None]):
    def __init__(self) -> None:
        prompt = tr("Or type the other device's code here:")
        super().__init__(tr("Link a device"), prompt, self.app.account.link)
        if self.app.client.is_touch:  # the keyboard would cover the code
            self.AUTO_FOCUS = "Button.-primary"  # type: ignore[misc]
        self._code = text(classes="code")
        self._is_linked = self._has_expired = False
        self._looking = BackgroundJob(self)

    @property
    def is_active_by_itself(self) -> bool:
        return not self._has_expired

    def body(self) -> Iterable[Widget]:
        yield text(
            tr(
                "To be this player on another device, open this dialog there and type the code."
                " It works once, for {count} minutes. The games of both are kept, but a daily win"
                " loses its rank if the other device had already begun that board.",
                count=LINK_MINUTES,
            )
        )
        yield from (self._code, *super().body())

    def on_mount(self) -> None:
        expiry = clock.now() + 60 * LINK_MINUTES - _LOOK_SECONDS

        def show(code: str) -> None:
            self._code.show(f"{code[:4]} {code[4:]}")
            self.set_interval(_LOOK_SECONDS, lambda: self._look(expiry))

        BackgroundJob(self).run(self.app.account.offer_link_code, show)

    def accepted(self, answer: None) -> None:
        name = player_name(self.app.account.name)
        self._show_linked(tr("Linked. You now play as {name}.", name=name))

    def _look(self, expiry: float) -> None:
        def follow(is_used: bool) -> None:
            if is_used and not (self._is_linked or self._accepting.is_busy):
                self._show_linked(tr("Linked. The other device now plays as you."))

        if self._is_linked:
            return
        if clock.now() > expiry:
            self._has_expired = True
            self._code.show(tr("The code is out of date. Open this dialog again for another."))
        elif not self._looking.is_busy:
            self._looking.run(self.app.account.is_link_code_used, follow)

    def _show_linked(self, news: str) -> None:
        self._is_linked = True
        self.query(".paragraph, Input, Button:last-child").set(display=False)
        self._code.display = True
        self._code.show(news)
        self.query_one(Button).focus()

    def action_submit(self) -> None:
        (self.action_close if self._is_linked else super().action_submit)()

    def action_close(self) -> None:
        """The game then starts afresh, to bring in the other device's settings and games."""
        if self._is_linked:
            self.app.start_afresh()
        super().action_close()
