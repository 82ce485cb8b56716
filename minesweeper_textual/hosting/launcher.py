"""Starts a visitor's process: forked from a warmed parent where that is safe, and else afresh."""

import asyncio
import multiprocessing
import os
import signal
import socket
import sys
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from subprocess import PIPE
from threading import Thread
from typing import NamedTuple

CAN_FORK = sys.platform == "linux"
"""Windows has no fork, and macOS's own libraries are not safe after one."""


class Child(NamedTuple):
    pid: int
    output: asyncio.StreamReader
    input: asyncio.StreamWriter
    exit_status: "asyncio.Future[int]"


Launch = Callable[[list[str], dict[str, str]], Awaitable[Child]]
"""Takes the game's arguments and its whole environment."""


async def start_afresh(arguments: list[str], environment: dict[str, str]) -> Child:
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", "minesweeper_textual", *arguments),
        stdin=PIPE,
        stdout=PIPE,
        env=environment,
        start_new_session=True,  # Ctrl+C reaches the server alone, which then ends each game
    )
    assert process.stdout is not None
    assert process.stdin is not None
    return Child(process.pid, process.stdout, process.stdin, asyncio.create_task(process.wait()))


class ForkServer:
    def __init__(self) -> None:
        os.environ["PYTHONSAFEPATH"] = "1"  # so that it imports nothing from the working folder
        self._context = multiprocessing.get_context("forkserver")
        self._context.set_forkserver_preload(["minesweeper_textual.cli.preload"])
        # One thread, since starting a process also reads the exit status of the others.
        self._thread = ThreadPoolExecutor(1)

    async def warm_up(self) -> None:
        """A child that does nothing cannot start until its parent is ready."""
        process = self._context.Process(target=int)
        await asyncio.get_running_loop().run_in_executor(self._thread, process.start)

    async def start(self, arguments: list[str], environment: dict[str, str]) -> Child:
        async def exit_status() -> int:
            loop.add_reader(process.sentinel, (exited := asyncio.Event()).set)
            await exited.wait()
            loop.remove_reader(process.sentinel)
            return await loop.run_in_executor(self._thread, lambda: process.exitcode or 0)

        loop, (near, far) = asyncio.get_running_loop(), socket.socketpair()
        process = self._context.Process(target=_run_game, args=(far, arguments, environment))
        with far:
            await loop.run_in_executor(self._thread, process.start)
        assert process.pid is not None
        streams = await asyncio.open_connection(sock=near)
        return Child(process.pid, *streams, asyncio.create_task(exit_status()))


def _run_game(line: socket.socket, arguments: list[str], environment: dict[str, str]) -> None:
    """In the child: become what ``start_afresh`` would have started."""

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
    sys.exit(import_module("minesweeper_textual.cli").run(arguments))
