"""The driver for a visitor's terminal, in a browser or over SSH. It speaks packets to a server."""

import os
from collections.abc import Iterator
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Event, Thread
from typing import Any

from textual.drivers._byte_stream import ByteStream
from textual.drivers.web_driver import WebDriver, _ExitInput

from minesweeper_textual.formats.terminal_input import ESCAPE, Tokenizer
from minesweeper_textual.ui.terminal.abilities import ANSWER, Answered
from minesweeper_textual.ui.terminal.decoder import InputDecoder
from minesweeper_textual.ui.terminal.page_input import AskedToRest

_STANDARD_INPUT = 0
_TICK_SECONDS = 0.1
_NO_LINE_WRAP = "\x1b[?7l"


class ServedDriver(WebDriver):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._decoder = InputDecoder(self._app.wants_key)  # type: ignore[attr-defined]

    def start_application_mode(self) -> None:
        super().start_application_mode()
        self.write(_NO_LINE_WRAP)  # or one line that is too long would push down all the rest

    def write_meta(self, data: dict[str, object]) -> None:
        """A bookmark goes with any input that has begun, for the next process to finish."""
        if data.get("bookmark"):
            data = data | {"unfinished_input": self._decoder.tokenizer.unfinished.hex()}
        super().write_meta(data)

    def on_meta(self, packet_type: str, payload: dict[str, object]) -> None:
        if packet_type == "rest":
            self._app.post_message(AskedToRest(bool(payload["is_urgent"])))
        elif packet_type == "after_escape":  # The last process played it, but more may follow.
            self._decoder.tokenizer = Tokenizer(ESCAPE, is_stalled=True)
        elif packet_type == "answer" and (answer := ANSWER.fullmatch(str(payload["text"]))):
            self._app.post_message(Answered(answer))
        else:
            super().on_meta(packet_type, payload)

    def run_input_thread(self) -> None:
        packets = ByteStream()
        with suppress(_ExitInput):
            for data in chunks_and_ticks(_STANDARD_INPUT, self.exit_event):
                typed = b""
                for kind, payload in packets.feed(data) if data else ():
                    if kind == "D":
                        typed += payload
                    else:
                        self._on_meta(kind, payload)
                for event in self._decoder.feed(typed):
                    self.process_message(event)


def chunks_and_ticks(descriptor: int, stop: Event) -> Iterator[bytes]:
    """What is read, and nothing every so often. Windows cannot poll a pipe, so a thread reads."""

    def read() -> None:
        with suppress(OSError):
            while data := os.read(descriptor, 4096):
                arrivals.put(data)
        stop.set()

    arrivals: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=read, daemon=True).start()
    while not (stop.is_set() and arrivals.empty()):
        try:
            yield arrivals.get(timeout=_TICK_SECONDS)
        except Empty:
            yield b""
