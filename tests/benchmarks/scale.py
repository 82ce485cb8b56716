"""100,000 stored games beside 100: all one player's, on one board."""

import os
import random
import subprocess
import time
from collections import defaultdict
from datetime import timedelta
from pathlib import Path
from statistics import median

import psutil
from sqlalchemy import insert, select, update

from minesweeper_textual.storage.database import Database
from minesweeper_textual.storage.models import GameRecord, StoredGame, Tally
from tests.benchmarks.report import figure, ratio
from tests.benchmarks.terminal import first_frame, game, until_shown
from tests.support.games import NOON, played_like_a_person, store
from tests.support.services import COMMAND

DISTINCT_GAMES = 100
SCREENS = {
    "leaderboard": ("b", "3BV/s"),
    "history": ("y", "Games 1 to"),
    "progress opens": ("s", "Other chart"),
    "progress is filled in": ("s", " · won "),
}


def multiply(session, total):
    """Copy the stored games, with other times and dates."""
    dice = random.Random(1)
    originals = session.execute(select(StoredGame.__table__)).mappings().all()
    records = session.scalars(select(GameRecord.data).order_by(GameRecord.game_id)).all()
    ids = range(DISTINCT_GAMES + 1, total + 1)
    games = [
        dict(originals[n % DISTINCT_GAMES])
        | {
            "id": n,
            "uid": f"{dice.getrandbits(128):032x}",
            "time_ms": dice.randrange(60_000, 200_000),
        }
        | {"ended_at": NOON + timedelta(minutes=n)}
        for n in ids
    ]
    session.execute(insert(StoredGame), games)
    session.execute(
        insert(GameRecord), [{"game_id": n, "data": records[n % DISTINCT_GAMES]} for n in ids]
    )
    session.execute(update(Tally).values(games=total, wins=Tally.wins * total // DISTINCT_GAMES))


def listing_mb(name):
    environment = os.environ | {"MINESWEEPER_DATABASE_URL": f"sqlite:///{name}.db"}
    command = [*COMMAND, "history", "--format", "json"]
    peak, process = 0, psutil.Popen(command, env=environment, stdout=subprocess.DEVNULL)
    while process.poll() is None:
        peak = max(peak, process.memory_info().rss)
        time.sleep(0.01)
    return peak / 1e6


def run():
    # Wins only: each list then has a full page to draw, and each record is a whole game.
    records = (played_like_a_person(seed=seed) for seed in range(1000))
    wins = (record for record in records if record.replay().status == "won")
    sample = [next(wins) for _ in range(DISTINCT_GAMES - 1)] + [played_like_a_person(blunder=1)]
    for name in ("few", "many"):
        database = Database(f"sqlite:///{name}.db")
        for record in sample:
            store(database, record)
        if name == "many":
            database.write(multiply, 100_000)
        database.close()
    figure("database, for each won Expert game", Path("many.db").stat().st_size / 1e8, "KB", 4)

    ratio("memory to list them all as JSON", listing_mb("many"), listing_mb("few"), unit="MB")

    times = defaultdict(list)
    for _ in range(5):
        for screen, (key, words) in SCREENS.items():
            for name in ("few", "many"):
                url = {"MINESWEEPER_DATABASE_URL": f"sqlite:///{name}.db"}
                with game("--level", "expert", env=url) as app:
                    times["start-up", name].append(first_frame(app))
                    start = time.perf_counter()
                    app.send(key)
                    times[screen, name].append(until_shown(app, words, start))
    for screen in ("start-up", *SCREENS):
        target = None if screen == "progress is filled in" else 1.5
        ratio(screen, median(times[screen, "many"]), median(times[screen, "few"]), target)
