"""The app's side of the talk with our own page. For any other client it does nothing."""

from base64 import b64decode, b64encode
from collections.abc import Callable
from contextlib import suppress
from io import BytesIO
from typing import Any

from textual import events
from textual.geometry import Region
from textual.widgets import Input

from minesweeper_textual.play.page_clock import PageClock
from minesweeper_textual.protocol import Packet, acknowledgement
from minesweeper_textual.ui.internals.app import PatchedApp
from minesweeper_textual.ui.terminal.page_input import FieldEdited, Stamped

_SECONDS_TO_PAINT = 0.04


class PageLink:
    def __init__(self, app: PatchedApp, *, is_own_page: bool) -> None:
        self.send: Callable[[dict[str, object]], None] = lambda _: None
        """A visitor's driver puts its own way of sending a packet here."""
        self.clock = PageClock()
        self.first_tile: Region | None = None
        self.has_stamps = False
        """Whether the client runs our page's scripts, and not just its websocket."""
        self._app, self._is_own_page = app, is_own_page
        self._told: dict[str, object] = {}
        self._arriving = bytearray()

    def tell(self, **facts: object) -> None:
        """Pass on whichever of these the page has not yet heard."""
        news = {name: fact for name, fact in facts.items() if self._told.get(name) != fact}
        if news and self._app.driver and self._is_own_page:
            self._told |= news
            self.tell_server(Packet.PAGE, **news)

    def forget(self, fact: str) -> None:
        """The page has changed it, so it must be told again."""
        self._told.pop(fact, None)

    def tell_server(self, kind: Packet, **fields: object) -> None:
        self.send({"type": kind, **fields})

    def download(self, name: str, data: bytes) -> None:
        """Our page is handed the file, since a request for it might reach another server."""
        if self.has_stamps:
            self.tell_server(Packet.PAGE, file=[name, b64encode(data).decode()])
        else:
            self._app.deliver_binary(BytesIO(data), save_filename=name)

    def receive(self, packet: dict[str, Any]) -> bytes | None:
        """Takes a part of a file from the page. After the last, it returns the whole."""
        if not packet["offset"]:
            self._arriving.clear()
        if packet["offset"] != len(self._arriving):
            return None
        with suppress(ValueError):
            self._arriving += b64decode(packet["part"])
        if len(self._arriving) < packet["size"]:
            return None
        whole, self._arriving = bytes(self._arriving), bytearray()
        return whole

    @property
    def field(self) -> dict[str, object] | None:
        """The text field that has the focus, which the page covers with a real one."""
        if not isinstance(field := self._app.focused, Input):
            return None
        is_selected = not field.selection.is_empty
        return {
            "id": id(field),
            "text": field.value,
            "box": [*field.region],
            "isSelected": is_selected,
        }

    def takes(self, event: events.Event) -> bool:
        """Uses up the page's own events, and gives the others the time at which they happened."""
        if not self._is_own_page:
            return isinstance(event, Stamped | FieldEdited)
        match event:
            case Stamped(stamp):
                self.clock.hear(stamp.page_time, stamp.round_trip, event.time)
                self.first_tile = Region(*stamp.first_tile) if stamp.first_tile else None
                if stamp.number or not self.has_stamps:
                    self._app.set_timer(_SECONDS_TO_PAINT, lambda: self._acknowledge(stamp.number))
                self.has_stamps = True
            case FieldEdited(text=text) if isinstance(field := self._app.focused, Input):
                field.value = text[: field.max_length or None]
                field.cursor_position = len(field.value)
            case events.Key() | events.MouseDown() | events.MouseUp():
                event.time = self.clock.moment_of(event.time)
        return isinstance(event, Stamped | FieldEdited)

    def _acknowledge(self, number: int) -> None:
        """It follows the frame that shows the input's result. The page then drops its guess."""

        def write() -> None:
            self._app.after_frame()
            if self._app.driver:
                self._app.driver.write(acknowledgement(number))

        self._app.call_after_refresh(write)
