"""The driver for a terminal on Linux or macOS."""

import os
import re
import select
import signal
from contextlib import suppress
from typing import Any

from textual.drivers.linux_driver import LinuxDriver

from minesweeper_textual.ui.terminal.terminal_app import TerminalApp

_ANY_FLAGS = re.compile(r"\x1b\[>\d+u")
_KEYBOARD_FLAGS = "\x1b[>1u"
"""Only tells Esc and Alt apart. Under the others that Textual sets, iTerm2 drops composed text."""


class PosixDriver(LinuxDriver):
    def __init__(self, app: TerminalApp, **options: Any) -> None:
        super().__init__(app, **options)
        self._owner = app

    def write(self, data: str) -> None:
        super().write(_KEYBOARD_FLAGS if _ANY_FLAGS.fullmatch(data) else data)

    def stop_application_mode(self) -> None:
        self._owner.output.free_pictures()
        super().stop_application_mode()

    def run_input_thread(self) -> None:
        with suppress(OSError):  # the terminal has gone, which the app learns in other ways
            while not self.exit_event.is_set():
                is_ready = bool(select.select([self.fileno], [], [], 0.1)[0])
                data = os.read(self.fileno, 4096) if is_ready else b""
                if is_ready and not data:
                    return
                for event in self._owner.decoder.feed(data):
                    self.process_message(event)


def stop_until_in_foreground(terminal: int) -> None:
    """Stop the whole job, as Ctrl+Z does. Where no shell could continue it, the system won't."""
    signals = (signal.SIGTSTP, signal.SIGTERM, signal.SIGHUP)  # so that `kill %1` works meanwhile
    handlers = [signal.signal(each, signal.SIG_DFL) for each in signals]
    os.killpg(0, signal.SIGTSTP)
    with suppress(OSError):
        while os.tcgetpgrp(terminal) != os.getpgrp():  # continued by `bg`
            os.killpg(0, signal.SIGTTOU)
    for each, handler in zip(signals, handlers, strict=True):
        signal.signal(each, handler)
