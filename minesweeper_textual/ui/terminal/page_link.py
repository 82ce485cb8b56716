"""The app's side of the talk with our own page. For any other client it does nothing."""

from base64 import b64encode
from collections.abc import Callable
from io import BytesIO
from typing import Any

from textual import events
from textual.app import App
from textual.geometry import Region
from textual.widgets import Input

from minesweeper_textual.play.page_clock import PageClock
from minesweeper_textual.ui.terminal.page_input import FieldEdited, Stamp

_SECONDS_TO_PAINT = 0.04


class PageLink:
    def __init__(self, app: App[Any], is_own_page: bool, echo: Callable[[], object]) -> None:
        """``echo`` gives what the page may draw ahead of the app, on the screen that is on top."""
        self.clock = PageClock()
        self.first_tile: Region | None = None
        self._app, self._is_own_page, self._echo = app, is_own_page, echo
        self._told: dict[str, object] = {}
        self._has_stamps = False

    def tell(self, **facts: object) -> None:
        """Pass on whichever of these the page has not yet heard."""
        news = {name: fact for name, fact in facts.items() if self._told.get(name) != fact}
        if news and self._app._driver and self._is_own_page:
            self._told |= news
            self.tell_server(type="page", **news)

    def tell_server(self, **packet: object) -> None:
        if write := getattr(self._app._driver, "write_meta", None):
            write(packet)

    def download(self, name: str, data: bytes) -> None:
        """Our page is handed the file, since a request for it might reach another server."""
        if self._has_stamps:
            self.tell_server(type="page", file=[name, b64encode(data).decode()])
        else:
            self._app.deliver_binary(BytesIO(data), save_filename=name)

    def follow_screen(self) -> None:
        """Call after each frame."""
        if self._has_stamps:
            field = focused if isinstance(focused := self._app.focused, Input) else None
            self.tell(echo=self._echo(), field=_described(field) if field else None)

    def takes(self, event: events.Event) -> bool:
        """Uses up the page's own events, and gives the others the time at which they happened."""
        if not self._is_own_page:
            return isinstance(event, Stamp | FieldEdited)
        match event:
            case Stamp(number=number):
                self.clock.hear(event.page_time, event.round_trip, event.time)
                self.first_tile = event.first_tile
                if number or not self._has_stamps:
                    self._app.set_timer(_SECONDS_TO_PAINT, lambda: self._confirm(number))
                self._has_stamps = True
            case FieldEdited(text=text) if isinstance(field := self._app.focused, Input):
                field.value = text[: field.max_length or None]
                field.cursor_position = len(field.value)
            case events.Key() | events.MouseDown() | events.MouseUp():
                event.time = self.clock.moment_of(event.time)
        return isinstance(event, Stamp | FieldEdited)

    def _confirm(self, number: int) -> None:
        """Among the frames, so that the page drops its guess only when it has the real thing."""

        def write() -> None:
            self.follow_screen()
            if self._app._driver:
                self._app._driver.write(f"\x1b]7701;{number}\x07")

        self._app.call_after_refresh(write)


def _described(field: Input) -> dict[str, object]:
    is_selected = not field.selection.is_empty
    return {"id": id(field), "text": field.value, "box": [*field.region], "isSelected": is_selected}
