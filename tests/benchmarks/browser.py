"""20 players at once on loopback, beside one. They speak the page's protocol without a browser."""

import asyncio
import random
import time
from contextlib import AsyncExitStack
from statistics import fmean, median

import psutil

from tests.benchmarks.report import figure, p99, ratio, timed
from tests.support.browser import serving
from tests.support.visitor import visiting

CLICKS = 60
MEAN_WAIT_SECONDS = 1 / 3


async def flag_and_unflag(visitor, seed):
    """Milliseconds from each right click until the flag's change has come back."""
    dice, times = random.Random(seed), []
    for click in range(CLICKS):
        await asyncio.sleep(dice.uniform(0, 2 * MEAN_WAIT_SECONDS))
        start, counter = time.perf_counter(), b"099" if click % 2 else b"098"
        await visitor.send("\x1b[<2;11;4M\x1b[<2;11;4m")
        while "⚑ ".encode() + counter not in await visitor.socket.receive_bytes(timeout=10):
            continue
        times.append(1000 * (time.perf_counter() - start))
    return times


async def join(visitor):
    await visitor.connect()
    await visitor.sees("Quit")
    await visitor.send("3 ")
    await visitor.sees("001")


async def crowd(players):
    with serving() as server:
        async with AsyncExitStack() as stack:
            visitors = [
                await stack.enter_async_context(visiting(server.url)) for _ in range(players)
            ]
            await asyncio.gather(*map(join, visitors))
            times = await asyncio.gather(*map(flag_and_unflag, visitors, range(players)))
            memory = [each.memory_full_info() for each in psutil.Process(server.pid).children()]
            server.terminate()
            stopping, _ = await asyncio.to_thread(timed, server.wait)
    return [each for own in times for each in own], memory, stopping


def run():
    alone, _, _ = asyncio.run(crowd(1))
    together, memory, stopping = asyncio.run(crowd(20))
    ratio("click to paint, median, 20 players against 1", median(together), median(alone))
    figure("click to paint, p99, 20 players", p99(together), "ms")
    figure("memory for each player, resident", fmean(each.rss for each in memory) / 1e6, "MB")
    figure("memory for each player, not shared", fmean(each.uss for each in memory) / 1e6, "MB")
    figure("stopping with 20 players", stopping, "ms", 5000)
