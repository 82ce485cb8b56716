"""A room arrives at once, and races. Its players speak the page's protocol directly."""

import asyncio
import os
import random
import sys
import time
from contextlib import AsyncExitStack
from dataclasses import replace
from statistics import median

import psutil
from sqlalchemy import select

from minesweeper_textual.analysis.statistics import statistics_of
from minesweeper_textual.engine.moves import Action, Move
from minesweeper_textual.formats.stored import decode_record
from minesweeper_textual.hosting.web.identity import COOKIE, key_of
from minesweeper_textual.play.account import Account
from minesweeper_textual.rules.races import RacePlan
from minesweeper_textual.storage.database import Database
from minesweeper_textual.storage.models import RaceRun
from tests.benchmarks.report import figure, p99, ratio
from tests.support.browser import serving
from tests.support.games import EXPERT
from tests.support.races import host_of, safe_cells, secret_board
from tests.support.visitor import visiting

ARRIVALS, RACERS, CLICKS = 30, 40, 60
COLD = "from minesweeper_textual import cli; from minesweeper_textual.hosting import launcher; "
COLD += "launcher.CAN_FORK = False; cli.main()"
LEFT, RIGHT = 0, 2
FIRST_CELL = (11, 4)
"""Where Expert begins at 80x24, counting from 1."""


async def arrive(**options):
    async def onto_a_board(stack, url):
        visitor = await stack.enter_async_context(visiting(url))
        await visitor.connect()
        visitor.read_ahead()
        await visitor.receives(b"Quit")
        return time.perf_counter()

    with serving(**options) as server:
        async with AsyncExitStack() as stack:
            start = time.perf_counter()
            ends = await asyncio.gather(*(onto_a_board(stack, server.url) for _ in range(ARRIVALS)))
            await asyncio.sleep(3)
            children = psutil.Process(server.pid).children(recursive=True)
            memory = sum(each.memory_full_info().pss for each in children) / ARRIVALS / 1e6
    return max(ends) - start, memory


async def play(visitor, board, seed, opened_at):
    """Flags and unflags a mine, timing the cell's change. Every third click opens a cell."""

    async def click(cell, button):
        x, y = FIRST_CELL[0] + 2 * (cell % 30), FIRST_CELL[1] + cell // 30
        await visitor.send(f"\x1b[<{button};{x};{y}M\x1b[<{button};{x};{y}m")

    dice, safe, times = random.Random(seed), iter(safe_cells(board)), []
    for number in range(CLICKS):
        await asyncio.sleep(dice.uniform(0, 1))
        start = time.perf_counter()
        if number % 3 == 2:
            opened_at.append(start)
            await click(next(safe), LEFT)
        else:
            await click(min(board.layout.mines), RIGHT)
            await visitor.receives(b"#" if number % 3 else b"F")
            times.append(1000 * (time.perf_counter() - start))
    return times


async def watch(socket, player_id, rises):
    """When one player's bar reached each length."""
    async for message in socket:
        for racer in message.json().get("racers", ()):
            if racer["player_id"] == player_id:
                rises.append((time.perf_counter(), racer["progress"]))


def progress_after_each(board):
    played, shares = board.replay(), []
    for cell in safe_cells(board)[: CLICKS // 3]:
        played.apply(Move(Action.OPEN, cell))
        figures = statistics_of(replace(board, moves=tuple(played.moves)))
        shares.append(figures.solved_bbbv / figures.bbbv)
    return shares


async def race(database, count):
    host = host_of(database)
    code = host.create(RacePlan(EXPERT, 1))
    with serving("--ascii") as server:
        async with AsyncExitStack() as stack:
            visitors = [await stack.enter_async_context(visiting(server.url)) for _ in range(count)]
            for number, visitor in enumerate(visitors):
                account = Account.of_visitor(
                    database, key_of(visitor.response.cookies[COOKIE].value)
                )
                account.rename(f"{code} {number}")
                await visitor.connect(f"&at=/race/{code}")
                visitor.read_ahead()
                await visitor.receives(b"in the lobby")
            while len(host.state(code).names) < count:
                await asyncio.sleep(0.1)
            host.start_round(code)
            await asyncio.gather(*(each.receives(b"Place") for each in visitors))
            feed = await stack.enter_async_context(
                visitor.http.ws_connect(f"{server.url}race/{code}/feed")
            )
            board, opened_at, rises = secret_board(database), [[] for _ in visitors], []
            watching = asyncio.create_task(watch(feed, account.id, rises))
            replies = await asyncio.gather(
                *map(play, visitors, [board] * count, range(count), opened_at)
            )
            await asyncio.sleep(1.5)
            watching.cancel()
            runs = database.read(
                lambda session: session.scalars(select(RaceRun.data).order_by(RaceRun.id)).all()
            )
            host.finish(code)
    delays = [
        next(at for at, progress in rises if progress >= share) - clicked
        for clicked, share in zip(opened_at[-1], progress_after_each(board), strict=True)
    ]
    kept = sum(len(decode_record(data).moves) - 1 for data in runs[-count:])
    return [each for own in replies for each in own], max(delays), kept / (count * CLICKS)


def run():
    cold, cold_memory = asyncio.run(arrive(command=[sys.executable, "-c", COLD]))
    warm, memory = asyncio.run(arrive())
    ratio(f"{ARRIVALS} arrivals, against cold starts", warm, cold, 0.4, "s")
    figure("memory for each (PSS, with the parent's share)", memory, "MB", 35)
    figure("the same for cold starts", cold_memory, "MB")
    database = Database(os.environ["MINESWEEPER_DATABASE_URL"])
    alone, *_ = asyncio.run(race(database, 1))
    replies, delay, kept = asyncio.run(race(database, RACERS))
    ratio(f"reply in a race of {RACERS}, against 1: median", median(replies), median(alone), 1.25)
    figure("the same: p99", p99(replies), "ms")
    figure("a move to the watch page: slowest of 20", delay, "s", 1)
    figure("clicks stored", 100 * kept, "%", at_least=100)
