"""The Club screen and the digest at 300,000 games beside 3,000, over one year of 100 players."""

import os
import random
import subprocess
import time
from collections import defaultdict
from datetime import timedelta
from statistics import median

from sqlalchemy import insert, select

from minesweeper_textual.club.club import Club
from minesweeper_textual.engine.geometry import LEVELS
from minesweeper_textual.play import clock
from minesweeper_textual.storage.database import Database
from minesweeper_textual.storage.models import StoredGame
from tests.benchmarks.report import ratio, timed
from tests.benchmarks.terminal import first_frame, game, until_shown
from tests.support.games import player_id, store_daily, store_level, today
from tests.support.services import COMMAND

PLAYERS, GAMES = 100, {"few": 3000, "many": 300_000}


def multiply(session, players, total):
    """Copy the wins on the levels, with other players, times and dates."""
    dice, now = random.Random(1), clock.utc_now()
    table = StoredGame.__table__
    originals = session.execute(select(table).where(table.c.day.is_(None))).mappings().all()
    games = [
        {key: value for key, value in dice.choice(originals).items() if key != "id"}
        | {"uid": f"{number:032x}", "player_id": dice.choice(players)}
        | {"time_ms": dice.randrange(20_000, 200_000)}
        | {"ended_at": now - timedelta(365 * dice.random())}
        for number in range(total)
    ]
    session.execute(insert(StoredGame), games)


def run():
    for name, total in GAMES.items():
        database = Database(f"sqlite:///{name}.db")
        players = [player_id(database, f"Player {number}") for number in range(PLAYERS)]
        for size in LEVELS.values():
            store_level(database, size)
        for days_ago in range(8):
            for number in range(10):
                store_daily(database, today() - timedelta(days_ago), f"Player {number}")
        database.write(multiply, players, total)
        database.close()

    times = defaultdict(list)
    for _ in range(5):
        for name in GAMES:
            url = {"MINESWEEPER_DATABASE_URL": f"sqlite:///{name}.db"}
            with game(env=url) as app:
                first_frame(app)
                time.sleep(1.5)  # The database is loaded after the first frame.
                start = time.perf_counter()
                app.send("U")
                times["the Club screen", name].append(until_shown(app, "Player 0", start))
            start = time.perf_counter()
            command = [*COMMAND, "club", "digest"]
            subprocess.run(command, env=os.environ | url, check=True, capture_output=True)
            times["club digest", name].append(1000 * (time.perf_counter() - start))
            bulletins = Club(database := Database(url["MINESWEEPER_DATABASE_URL"])).bulletins
            bulletins.latest()
            times["their queries alone", name].append(timed(bulletins.latest)[0])
            database.close()
    for what, target in (
        ("the Club screen", 1.5),
        ("club digest", 1.5),
        ("their queries alone", None),
    ):
        ratio(what, median(times[what, "many"]), median(times[what, "few"]), target)
