"""The driver for a browser's terminal, under either server."""

from contextlib import suppress

from textual.drivers._byte_stream import ByteStream
from textual.drivers.web_driver import WebDriver, _ExitInput

from minesweeper_textual.ui.terminal.decoder import InputDecoder
from minesweeper_textual.ui.terminal.widths import pin_widths

_NO_LINE_WRAP = "\x1b[?7l"


class BrowserDriver(WebDriver):
    def start_application_mode(self) -> None:
        super().start_application_mode()
        self.write(_NO_LINE_WRAP)  # or one line that is too long would push down all the rest

    def write(self, data: str) -> None:
        super().write(pin_widths(data))

    def run_input_thread(self) -> None:
        decoder, packets = InputDecoder(), ByteStream()
        with suppress(_ExitInput):
            for data in self._input_reader:
                typed = b""
                for kind, payload in packets.feed(data) if data else ():
                    if kind == "D":
                        typed += payload
                    else:
                        self._on_meta(kind, payload)
                for event in decoder.feed(typed):
                    self.process_message(event)
