"""The driver for a visitor's terminal, in a browser or over SSH. It speaks packets to a server."""

import json
import os
from collections.abc import Iterator
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Event, Thread
from typing import Any

from textual.drivers.web_driver import WebDriver

from minesweeper_textual import protocol
from minesweeper_textual.protocol import Packet
from minesweeper_textual.ui.terminal.page_input import PacketArrived
from minesweeper_textual.ui.terminal.terminal_app import TerminalApp

_STANDARD_INPUT = 0
_TICK_SECONDS = 0.1
_NO_LINE_WRAP = "\x1b[?7l"


class ServedDriver(WebDriver):
    def __init__(self, app: TerminalApp, **options: Any) -> None:
        super().__init__(app, **options)
        self._owner, app.page.send = app, self.write_meta

    def start_application_mode(self) -> None:
        super().start_application_mode()
        self.write(_NO_LINE_WRAP)  # Otherwise one line that is too long pushes down all the rest.

    def run_input_thread(self) -> None:
        for kind, payload in packets_and_ticks(_STANDARD_INPUT, self.exit_event):
            if kind == protocol.TERMINAL_DATA:
                for event in self._owner.decoder.feed(payload):
                    self.process_message(event)
            elif (name := (fields := json.loads(payload)).get("type")) == "exit":
                return
            elif name in list(Packet):
                self._owner.post_message(PacketArrived(Packet(name), fields))
            else:
                self.on_meta(name, fields)


def packets_and_ticks(descriptor: int, stop: Event) -> Iterator[tuple[bytes, bytes]]:
    """Each packet, and an empty one every so often. Windows cannot poll, so a thread reads."""

    def read_exactly(count: int) -> bytes:
        data = b""
        while len(data) < count:
            if not (more := os.read(descriptor, count - len(data))):
                raise EOFError
            data += more
        return data

    def read() -> None:
        with suppress(OSError, EOFError):
            while True:
                kind, length = protocol.read_header(read_exactly(protocol.HEADER_BYTES))
                arrivals.put((kind, read_exactly(length)))
        stop.set()

    arrivals: SimpleQueue[tuple[bytes, bytes]] = SimpleQueue()
    Thread(target=read, daemon=True).start()
    while not (stop.is_set() and arrivals.empty()):
        try:
            yield arrivals.get(timeout=_TICK_SECONDS)
        except Empty:
            yield protocol.TERMINAL_DATA, b""
