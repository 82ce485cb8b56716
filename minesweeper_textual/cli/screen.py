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


class CrashError(Exception):
    """The app ended on an error. The terminal has been put back as it was."""


def run_app(app: MinesweeperApp, save: Callable[[], int] = lambda: 0) -> None:
    """``save`` is called if a signal ends the program, and gives its exit status."""

    def terminate(*, terminal_is_gone: bool) -> None:
        status = save()
        if terminal_is_gone:
            os._exit(status)  # painting to a closed terminal would hang
        last_resort = Timer(_GRACE_SECONDS, os._exit, [status])
        last_resort.daemon = True
        last_resort.start()
        app.exit()

    def watch_for_signals() -> None:
        if sys.platform != "win32":
            loop = asyncio.get_running_loop()
            loop.add_signal_handler(signal.SIGTERM, lambda: terminate(terminal_is_gone=False))
            loop.add_signal_handler(signal.SIGINT, lambda: terminate(terminal_is_gone=False))
            loop.add_signal_handler(signal.SIGHUP, lambda: terminate(terminal_is_gone=True))
            if not app.is_web:
                loop.add_signal_handler(signal.SIGTSTP, app.call_later, app.action_suspend)
                loop.add_signal_handler(signal.SIGCONT, app.redraw_everything)
        app.set_interval(_PARENT_CHECK_SECONDS, end_if_orphaned)

    def end_if_orphaned() -> None:
        """A killed web server, or a terminal that is not our controlling one, sends no signal."""
        if (os.getppid() != parent) if app.is_web else not os.isatty(_STANDARD_INPUT):
            terminate(terminal_is_gone=True)

    parent = os.getppid()
    # The solver's threads must hand the interpreter back well within one frame.
    sys.setswitchinterval(0.001)
    app.when_started = watch_for_signals
    app.run()
    if sys.platform != "win32":  # the last save is still to come
        for ending in (signal.SIGTERM, signal.SIGHUP):
            signal.signal(ending, signal.SIG_IGN)
    if app.crash or app.return_code:
        raise CrashError(repr(app.crash)) from app.crash
