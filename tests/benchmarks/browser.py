"""20 players at once on loopback, beside one.

One is a real Chromium, timed in the page. The rest speak its protocol without a browser.
"""

import asyncio
import random
import time
from contextlib import AsyncExitStack
from statistics import median

from tests.benchmarks.report import figure, p99, ratio, timed
from tests.support.browser import Tab, chromium, serving
from tests.support.visitor import visiting

CLICKS = 60
MEAN_WAIT_SECONDS = 1 / 3
# From each button press to the animation frame after the cell's change has arrived.
STOPWATCH = """
window.times = [];
addEventListener("mousedown", event => window.pressed = event.timeStamp, true);
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    this.addEventListener("message", ({data}) => {
      if (window.pressed && data.byteLength && new TextDecoder().decode(data).match(/F|#/)) {
        const since = window.pressed;
        window.pressed = 0;
        requestAnimationFrame(() => times.push(performance.now() - since));
      }
    });
  }
};
"""


async def flag_and_unflag(visitor, seed):
    """Milliseconds from each right click until the flag's change has come back."""
    dice, times = random.Random(seed), []
    for click in range(CLICKS):
        await asyncio.sleep(dice.uniform(0, 2 * MEAN_WAIT_SECONDS))
        start = time.perf_counter()
        await visitor.send("\x1b[<2;11;4M\x1b[<2;11;4m")
        await visitor.receives(b"#" if click % 2 else b"F")
        times.append(1000 * (time.perf_counter() - start))
    return times


async def join(visitor):
    await visitor.connect()
    visitor.read_ahead()
    await visitor.sees("Quit")
    await visitor.send("3 ")
    await visitor.sees(visitor.clock_has_run)


async def flag_in_chromium(tab):
    corner = tab.find("#")
    for _ in range(CLICKS):
        await asyncio.sleep(MEAN_WAIT_SECONDS)
        await tab.click(*corner, "right")
    return await tab.page.evaluate("times")


async def crowd(players):
    with serving("--ascii") as server:
        async with AsyncExitStack() as stack:
            context = await (await stack.enter_async_context(chromium())).new_context()
            await context.add_init_script(STOPWATCH)
            tab = await Tab.open(context, server.url)
            await tab.sees("Quit")
            await tab.page.keyboard.type("3 ")
            others = [
                await stack.enter_async_context(visiting(server.url)) for _ in range(players - 1)
            ]
            await asyncio.gather(tab.sees(" 99 "), *map(join, others))
            painted, *replies = await asyncio.gather(
                flag_in_chromium(tab), *map(flag_and_unflag, others, range(players))
            )
            server.terminate()
            stopping, _ = await asyncio.to_thread(timed, server.wait)
    return painted, [each for own in replies for each in own], stopping


def run():
    alone, *_ = asyncio.run(crowd(1))
    painted, replies, stopping = asyncio.run(crowd(20))
    ratio("click to paint, median, 20 players against 1", median(painted), median(alone))
    figure("click to the server's reply, median", median(replies), "ms")
    figure("click to the server's reply, p99", p99(replies), "ms")
    figure("stopping with 20 players", stopping, "ms", 5000)
