"""Starts a visitor's process: forked from a warmed parent where that is safe, and else afresh."""

import asyncio
import multiprocessing
import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Thread
from typing import NamedTuple

from minesweeper_textual.bots.process_tree import ProcessTree
from minesweeper_textual.hosting.descriptors import check_spare_descriptors

CAN_FORK = sys.platform == "linux"
"""Windows has no fork, and macOS's own libraries are not safe after one."""

Game = Callable[[], int]
"""Returns its exit status."""


class Child(NamedTuple):
    pid: int
    output: asyncio.StreamReader
    input: asyncio.StreamWriter
    exit_status: "asyncio.Future[int]"


class Launcher:
    """Starts each game as a new interpreter."""

    async def warm_up(self) -> None:
        """Returns when games can be started."""

    async def start(self, environment: dict[str, str]) -> Child:
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "minesweeper_textual"),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=environment,
            # In a group of its own, so that Ctrl+C reaches the server alone, which ends each game.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        assert process.stdout is not None
        assert process.stdin is not None
        exit_status = asyncio.create_task(process.wait())
        if sys.platform == "win32":  # where a game cannot tell that its server has been killed
            tree = ProcessTree(process.pid)
            exit_status.add_done_callback(lambda _: tree.kill())
        return Child(process.pid, process.stdout, process.stdin, exit_status)


class ForkServer(Launcher):
    def __init__(self, game: Game, preload: str) -> None:
        """The parent of all games imports the module ``preload``."""
        self._game = game
        os.environ["PYTHONSAFEPATH"] = "1"  # so that it imports nothing from the working folder
        self._context = multiprocessing.get_context("forkserver")
        self._context.set_forkserver_preload([preload])
        # One thread, since starting a process also reads the exit status of the others.
        self._thread = ThreadPoolExecutor(1)

    async def warm_up(self) -> None:
        """A child that does nothing cannot start until its parent is ready."""
        process = self._context.Process(target=int)
        await asyncio.get_running_loop().run_in_executor(self._thread, process.start)

    async def start(self, environment: dict[str, str]) -> Child:
        async def exit_status() -> int:
            loop.add_reader(process.sentinel, (exited := asyncio.Event()).set)
            await exited.wait()
            loop.remove_reader(process.sentinel)
            return await loop.run_in_executor(self._thread, reap)

        def reap() -> int:
            process.join()
            with closing(process):  # Otherwise its pipes stay open until garbage is collected.
                return process.exitcode or 0

        def fork() -> None:
            check_spare_descriptors()  # running out halfway would end the parent, and every game
            process.start()

        loop, (near, far) = asyncio.get_running_loop(), socket.socketpair()
        process = self._context.Process(target=_run_game, args=(self._game, far, environment))
        with far:
            await loop.run_in_executor(self._thread, fork)
        assert process.pid is not None
        streams = await asyncio.open_connection(sock=near)
        return Child(process.pid, *streams, asyncio.create_task(exit_status()))


def _run_game(game: Game, line: socket.socket, environment: dict[str, str]) -> None:
    """In the child: become what ``Launcher`` would have started."""

    def hang_up_when_the_server_dies() -> None:
        if server := multiprocessing.parent_process():
            server.join()
            os.kill(os.getpid(), signal.SIGHUP)

    os.setsid()
    with line:
        for standard_stream in (0, 1):
            os.dup2(line.fileno(), standard_stream)
    sys.stdin = sys.__stdin__ = os.fdopen(0, closefd=False)  # type: ignore[misc]
    os.environ.clear()
    os.environ.update(environment)
    time.tzset()
    Thread(target=hang_up_when_the_server_dies, daemon=True).start()
    sys.exit(game())
