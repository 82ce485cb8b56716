"""Runs the app, and saves the game however the process is told to end."""

import asyncio
import gc
import os
import signal
import sys
from collections.abc import Sequence
from threading import Timer

from minesweeper_textual.cli.options import close_writer
from minesweeper_textual.client import Client
from minesweeper_textual.play.account import Account
from minesweeper_textual.play.session import Session
from minesweeper_textual.protocol import Departure
from minesweeper_textual.ui.app import MinesweeperApp
from minesweeper_textual.ui.destinations import screen_for
from minesweeper_textual.ui.routes import Route

_STANDARD_INPUT = 0
_GRACE_SECONDS = 1.5
_PARENT_CHECK_SECONDS = 2.0
_ALLOCATIONS_BETWEEN_COLLECTIONS = 10_000
"""At Python's usual 700, most frames would wait for one."""


class CrashError(Exception):
    """The app ended on an error. The terminal has been put back as it was."""


def run_app(
    account: Account, client: Client, trail: Sequence[Route], session: Session | None = None
) -> int:
    """Returns the exit status, by which a visitor's game tells our server how saving went."""

    def terminate(*, terminal_is_gone: bool) -> None:
        if session and terminal_is_gone and is_over_ssh:  # Its last frame is still on the screen.
            session.leave(is_in_sight=True)
        status = _save(app, is_hurried=True)
        if terminal_is_gone or client.visitor_key:  # Our server tidies the screen itself.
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
            if not client.is_served:
                loop.add_signal_handler(signal.SIGTSTP, app.call_later, app.action_suspend)
                loop.add_signal_handler(signal.SIGCONT, app.redraw_everything)
        app.set_interval(_PARENT_CHECK_SECONDS, end_if_orphaned)

    def end_if_orphaned() -> None:
        """A killed web server, or a terminal that is not our controlling one, sends no signal."""
        if (os.getppid() != parent) if client.is_served else not os.isatty(_STANDARD_INPUT):
            terminate(terminal_is_gone=True)

    app = MinesweeperApp(account, client, screen_for, trail, session)
    parent, is_over_ssh = os.getppid(), _is_over_ssh(client)
    # The solver's threads must hand the interpreter back well within one frame.
    sys.setswitchinterval(0.001)
    app.when_started = watch_for_signals
    gc.freeze()
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    gc.enable()
    try:
        app.run()
    finally:
        if sys.platform != "win32":  # so that they cannot cut the last save short
            for ending in (signal.SIGTERM, signal.SIGHUP):
                signal.signal(ending, signal.SIG_IGN)
        status = _save(app, is_hurried=False)
    if app.crash or app.return_code:
        raise CrashError(repr(app.crash)) from app.crash
    return status


def _is_over_ssh(client: Client) -> bool:
    """Through our server, or after logging in to this machine with no multiplexer in between."""
    if client.is_served:
        return not client.is_browser
    return sys.platform != "win32" and os.environ.get("SSH_TTY") == os.ttyname(_STANDARD_INPUT)


def _save(app: MinesweeperApp, *, is_hurried: bool) -> int:
    if session := app.session:
        session.leave()
    is_stored = close_writer(app.account, is_hurried=is_hurried)
    if not app.client.visitor_key:
        return 0
    if not is_stored:
        return Departure.KEPT if app.account.has_pending_writes else Departure.NOT_SAVED
    is_under_way = session and session.game.is_under_way and not app.client.is_guest
    return Departure.SAVED if is_under_way else Departure.NOTHING_TO_SAVE
