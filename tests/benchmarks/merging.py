"""Merging a large database, beside one a tenth of its size."""

import os
import sqlite3
import time
from contextlib import closing

import psutil

from minesweeper_textual.storage.database import Database
from tests.benchmarks.report import figure, ratio
from tests.benchmarks.scale import DISTINCT_GAMES, multiply
from tests.support.games import BEGINNER, played_like_a_person, player_id, store
from tests.support.services import COMMAND


def merge(name):
    """Its seconds, its peak MB, and the longest that another writer had to wait, in ms."""
    with closing(Database(url := f"sqlite:///into-{name}.db")) as database:
        player_id(database, "Ada")
    environment = os.environ | {"MINESWEEPER_DATABASE_URL": url}
    start, peak, longest = time.perf_counter(), 0, 0
    process = psutil.Popen([*COMMAND, "import", f"{name}.db"], env=environment)
    with closing(sqlite3.connect(f"into-{name}.db", timeout=60)) as player:
        while process.poll() is None:
            peak, asked = max(peak, process.memory_info().rss), time.perf_counter()
            player.executescript("BEGIN IMMEDIATE; COMMIT")
            longest = max(longest, time.perf_counter() - asked)
            time.sleep(0.05)
    assert process.returncode == 0
    return time.perf_counter() - start, peak / 1e6, 1000 * longest


def run(games=100_000):
    sample = [played_like_a_person(BEGINNER, seed, blunder=0.05) for seed in range(DISTINCT_GAMES)]
    for name, total in (("few", games // 10), ("many", games)):
        with closing(Database(f"sqlite:///{name}.db")) as database:
            for record in sample:
                store(database, record)
            database.write(multiply, total)
    few, many = merge("few"), merge("many")
    ratio(f"merging {games:,} games, against a tenth", many[0], few[0], 12, unit="s")
    ratio("its memory", many[1], few[1], 1.5, unit="MB")
    figure("a player's longest wait for the write lock", many[2], "ms", at_most=500)
