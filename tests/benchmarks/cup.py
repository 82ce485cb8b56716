"""The standings of a cup of 200 players and 10 boards, beside a leaderboard."""

import asyncio
import random
import subprocess
from statistics import median

import aiohttp
from sqlalchemy import insert, select

from minesweeper_textual.club.club import Club
from minesweeper_textual.engine.layout import Mode
from minesweeper_textual.rules.ranking import Leaderboard
from minesweeper_textual.storage.database import Database
from minesweeper_textual.storage.models import Entrant, RaceRun
from minesweeper_textual.storage.values import Ranking
from tests.benchmarks import leaderboard
from tests.benchmarks.club import fetch
from tests.benchmarks.report import figure, ratio, timed
from tests.support.browser import serving
from tests.support.games import EXPERT, played_like_a_person, store
from tests.support.races import host_of, race_with
from tests.support.races import run as play

PLAYERS, BOARDS, TRIES = 200, 10, 41


def fill(session):
    """The first player's runs are real, and the others' are copies with figures of their own."""
    dice, others = random.Random(1), range(2, PLAYERS + 1)
    runs = [
        dict(model, id=None, player_id=each, time_ms=dice.randrange(40_000, 200_000))
        | ({"result": "lost", "solved_bbbv": dice.randrange(90)} if dice.random() < 0.3 else {})
        for model in session.execute(select(RaceRun.__table__)).mappings().all()
        for each in others
    ]
    session.execute(insert(RaceRun), runs)
    session.execute(insert(Entrant), [{"race_id": 1, "player_id": n, "seat": "in"} for n in others])


async def pages(code):
    with serving(stderr=subprocess.DEVNULL) as server:
        async with aiohttp.ClientSession() as http:
            paths = (f"race/{code}/results", "scores?level=expert")
            times = [[await fetch(http, server.url + each) for each in paths] for _ in range(TRIES)]
    ratio("its page, against a leaderboard's", *map(median, zip(*times, strict=True)), 2)


def run():
    database = Database("sqlite:///games.db")
    store(database, played_like_a_person())
    database.write(leaderboard.fill)
    code = race_with(database, "Ada", size=EXPERT, rounds=BOARDS, days=7)
    for _ in range(BOARDS):
        play(database, code, "Ada", time_ms=90_000)
    database.write(fill)
    club, ranking = Club(database), Ranking(Leaderboard(EXPERT, Mode.OPENING))
    assert len(club.races.state(code).standings) == PLAYERS
    both = (lambda: club.races.state(code).standings, lambda: club.rankings.page(ranking, 0))
    times = [[timed(each)[0] for each in both] for _ in range(TRIES)]
    ratio("standings, against a leaderboard", *map(median, zip(*times, strict=True)), 2)
    asyncio.run(pages(code))
    closing_ms, _ = timed(host_of(database).finish, code)
    figure("closing it", closing_ms / 1000, "s")
