"""One game through the real server, from the first click to the leaderboard's page."""

import re
from urllib.request import urlopen

from tests.support.browser import serving, until
from tests.support.services import posix_only
from tests.support.visitor import visiting

pytestmark = posix_only


def page_at(url):
    with urlopen(url) as answer:
        return answer.read().decode()


async def test_a_visitor_wins_and_is_listed():
    with serving("--ascii") as server:
        async with visiting(server.url) as visitor:
            await visitor.connect("&at=/?board=beginner-no-guess")
            await visitor.sees("No-guess")
            await visitor.sees("q Quit")
            visitor.find_board()
            while not re.search("You won|You lost", visitor.text):
                cell = visitor.best_move(mines=10)
                x, y = visitor.point_of(*cell)
                await visitor.send(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m")
                await visitor.sees(
                    lambda cell=cell: visitor.is_open(*cell) or "won" in visitor.text
                )
                await visitor.settles()
            await visitor.sees("Your name")
            await visitor.settles(1.0)  # Keys that come with the last click are taken for slips.
            await visitor.send("Zoe\r")
            await visitor.sees("Your first win")
            await visitor.sees("Zoe")
            await until(lambda: "Zoe leads with" in page_at(f"{server.url}scores?mode=no-guess"))
