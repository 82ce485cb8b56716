"""Runs the app, and saves the game however the process is told to end."""

import asyncio
import os
import signal
import sys
from collections.abc import Callable
from threading import Timer

from minesweeper_textual.ui.app import MinesweeperApp

_STANDARD_INPUT = 0
_GRACE_SECONDS = 1.5
_PARENT_CHECK_SECONDS = 2.0


def run_app(app: MinesweeperApp, save: Callable[[], object] = lambda: None) -> int:
    """Returns the exit status. ``save`` is called if a signal ends the program."""

    def terminate(*, terminal_is_gone: bool) -> None:
        save()
        if terminal_is_gone:
            os._exit(0)  # painting to a closed terminal would hang
        last_resort = Timer(_GRACE_SECONDS, os._exit, [0])
        last_resort.daemon = True
        last_resort.start()
        app.exit()

    def watch_for_the_end() -> None:
        if sys.platform != "win32":
            loop = asyncio.get_running_loop()
            loop.add_signal_handler(signal.SIGTERM, lambda: terminate(terminal_is_gone=False))
            loop.add_signal_handler(signal.SIGINT, lambda: terminate(terminal_is_gone=False))
            loop.add_signal_handler(signal.SIGHUP, lambda: terminate(terminal_is_gone=True))
        app.set_interval(_PARENT_CHECK_SECONDS, end_if_orphaned)

    def end_if_orphaned() -> None:
        """A killed web server, or a terminal that is not our controlling one, sends no signal."""
        if (os.getppid() != parent) if app.is_web else not os.isatty(_STANDARD_INPUT):
            terminate(terminal_is_gone=True)

    parent = os.getppid()
    # The solver's threads must hand the interpreter back well within one frame.
    sys.setswitchinterval(0.001)
    app.when_started = watch_for_the_end
    app.run()
    return app.return_code or 0
