"""A club with its door shut: 500 open tabs, its pages, SSH, and a long run of visits."""

import asyncio
import os
import random
import subprocess
import time
from contextlib import AsyncExitStack, suppress
from functools import partial
from itertools import cycle
from statistics import median

import psutil

from tests.benchmarks.records import SIZES, make_clubs
from tests.benchmarks.report import figure, ratio
from tests.benchmarks.terminal import first_frame, game, interleaved
from tests.support.browser import command_with, games_of, serving, until
from tests.support.ssh import ssh_terminal
from tests.support.terminal import LEFT, RIGHT
from tests.support.visitor import visiting

TABS, PLAYERS, VISITS, FLAGS = 500, 30, 2000, 30
PAGES = ("scores?level=expert", "daily", "player/Ada", "game/1")
ADDRESSES = cycle(f"192.0.2.{number}" for number in range(1, 255))
serving_others = partial(serving, "--public-url", "http://club.example", stderr=subprocess.DEVNULL)


async def painted(visitor, data):
    async with asyncio.timeout(120):
        while (
            not isinstance(frame := (await visitor.socket.receive()).data, bytes)
            or data not in frame
        ):
            continue


async def arrival(stack, server, *, pings=True):
    """A tab that pings each second as our page does, and the time to its first frame."""

    async def ping():
        with suppress(ConnectionError):
            while True:
                await asyncio.sleep(1)
                await visitor.socket.send_json(["ping", 0])

    start, proxied = time.perf_counter(), {"X-Forwarded-For": next(ADDRESSES)}
    invited = visiting(server.url, f"?invite={server.code}", proxied)
    visitor = await stack.enter_async_context(invited)
    assert visitor.response.ok, (visitor.response.status, visitor.page[-600:])
    await visitor.connect("&tab=1")
    visitor.unread = visitor.read_ahead()
    stack.push_async_callback(visitor.socket.close)
    if pings:
        stack.callback(asyncio.create_task(ping()).cancel)
    await painted(visitor, b"Quit")
    return visitor, 1000 * (time.perf_counter() - start)


async def in_turns(count, job, at_once):
    async def one():
        async with turn:
            return await job()

    turn = asyncio.Semaphore(at_once)
    return await asyncio.gather(*(one() for _ in range(count)))


async def replies(players):
    """Each flags and unflags a cell about twice a second. Returns the median time."""

    async def flag(visitor, dice):
        for number in range(FLAGS):
            await asyncio.sleep(dice.uniform(0, 1))
            while not visitor.unread.empty():  # An earlier frame must not pass for the reply.
                visitor.unread.get_nowait()
            start = time.perf_counter()
            await visitor.send("f")
            await painted(visitor, b"#" if number % 2 else b"F")
            times.append(1000 * (time.perf_counter() - start))

    times = []
    await asyncio.gather(*(flag(each, random.Random(at)) for at, each in enumerate(players)))
    return median(times)


async def seat_players(stack, server):
    players = [each for each, _ in await in_turns(PLAYERS, lambda: arrival(stack, server), 4)]
    for each in players:
        await each.send("3fG0 g$")  # the flag shows when Expert is there, and the clock then runs
    await asyncio.sleep(3)
    for each in players:
        await each.send("?")
        await painted(each, b"Open every cell")
        await each.send("\x1b")
        await painted(each, b"#")
    await asyncio.sleep(2)
    return players


def memory_of(server):
    everything = [own := psutil.Process(server.pid), *own.children(recursive=True)]
    return sum(each.memory_full_info().pss for each in everything) / 1e6


async def open_tabs():
    with serving_others("--ascii", command=command_with("turns", RESTS_AFTER=20)) as server:
        async with AsyncExitStack() as stack:
            alone = await replies(players := await seat_players(stack, server))
            tabs = [
                each
                for each, _ in await in_turns(TABS - PLAYERS, lambda: arrival(stack, server), 6)
            ]
            figure(
                f"memory with {TABS} tabs, every place taken (PSS)", memory_of(server), "MB", 2000
            )
            await until(lambda: len(games_of(server)) <= PLAYERS, 60)
            ratio(
                f"replies to {PLAYERS}, against {PLAYERS} alone", await replies(players), alone, 1.5
            )
            wakings, arrivals = [], []
            for tab in tabs[:9]:
                start = time.perf_counter()
                await tab.send("l")
                await painted(tab, b"Quit")
                wakings.append(1000 * (time.perf_counter() - start))
                await asyncio.sleep(1)
                await tab.socket.close()
                async with AsyncExitStack() as own:
                    arrivals.append((await arrival(own, server))[1])
                await asyncio.sleep(3.5)
            ratio("waking a tab, against a first arrival", median(wakings), median(arrivals), 1)


async def fetch(http, url):
    start = time.perf_counter()
    async with http.get(url, raise_for_status=True) as answer:
        await answer.read()
    return 1000 * (time.perf_counter() - start)


async def pages():
    async def read_pages(url):
        async with asyncio.TaskGroup() as group:
            began = time.perf_counter()
            for count, page in enumerate(cycle(PAGES)):
                group.create_task(fetch(http, url + page))
                await asyncio.sleep(began + count / 50 - time.perf_counter())

    few, many = (
        serving_others(
            "--ascii", env=os.environ | {"MINESWEEPER_DATABASE_URL": f"sqlite:///{n}.db"}
        )
        for n in SIZES
    )
    with few as few, many as many:
        async with visiting(few.url, f"?invite={few.code}") as reader, AsyncExitStack() as stack:
            await fetch(http := reader.http, f"{many.url}?invite={many.code}")
            for page in PAGES:
                times = [[await fetch(http, s.url + page) for s in (many, few)] for _ in range(40)]
                ratio(
                    f"/{page}, 300,000 games to 3,000", *map(median, zip(*times, strict=True)), 1.5
                )
            players = [(await arrival(stack, many))[0] for _ in range(5)]
            await asyncio.sleep(2)
            alone = await replies(players)
            stack.callback(asyncio.create_task(read_pages(many.url)).cancel)
            ratio("replies during 50 pages a second", await replies(players), alone, 1.5)


def keys_over_ssh():
    with (
        serving_others("--ssh-port", "0") as server,
        ssh_terminal(server, "key", login=server.code, emulate=False) as remote,
        game("--level", "beginner") as local,
    ):
        for each in (remote, local):
            first_frame(each)
        (over_ssh, _), (in_a_pty, _) = interleaved(
            *((each, [RIGHT, LEFT]) for each in (remote, local))
        )
    ratio("a key over SSH, against a local pty", over_ssh, in_a_pty, 1.5)


async def many_visits():
    async def visit():
        async with AsyncExitStack() as stack:
            await arrival(stack, server, pings=False)

    async def after(count):
        await in_turns(count, visit, 6)
        await until(lambda: not games_of(server))
        await asyncio.sleep(4)
        parents = [own := psutil.Process(server.pid), *own.children()]
        return sum(each.num_fds() for each in parents), memory_of(server)

    with serving_others() as server:
        (descriptors, memory), (later, grown) = await after(200), await after(VISITS)
        figure(f"processes left by {VISITS:,} visits", len(games_of(server)), "")
        figure("descriptors gained", later - descriptors, "", 0.5)
        figure("memory gained", grown - memory, "MB", 5)


def run():
    keys_over_ssh()
    make_clubs()
    for part in (pages, open_tabs, many_visits):
        asyncio.run(part())
