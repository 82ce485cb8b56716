"""Three years of a club, 300,000 games by 500 players, beside 3,000."""

import os
import random
import subprocess
import time
from collections import defaultdict
from contextlib import closing
from datetime import timedelta
from functools import partial
from statistics import median

from sqlalchemy import insert, select, text

from minesweeper_textual.play import clock
from minesweeper_textual.play.account import Account
from minesweeper_textual.rules.ranking import Leaderboard
from minesweeper_textual.storage.database import Database
from minesweeper_textual.storage.models import GameRecord, Player, StoredGame
from tests.benchmarks.report import ratio, timed
from tests.benchmarks.terminal import first_frame, game, interleaved, until_shown
from tests.support.games import BEGINNER, EXPERT, INTERMEDIATE, store_daily, store_level, today
from tests.support.services import COMMAND

PLAYERS, DAYS, TODAYS_WINS = 500, 3 * 365, 50
SIZES = {"few": 3000, "many": 300_000}
TABS = {
    "Best times": ("b", "3BV/s"),
    "Overall": ("b5", "Total"),
    "Daily": ("D", "Pts"),
    "History": ("y", "Games 1 to"),
    "Progress": ("s", " · won "),
}
COMMANDS = ("stats", "scores --overall", "scores --season", "scores --daily --date {yesterday}")
TALLIES = """
    INSERT OR REPLACE INTO tallies
    SELECT player_id, leaderboard, count(*), sum(ranked), 0, 1 FROM games GROUP BY 1, 2
"""


def multiply(session, total):
    """Copies of the stored games. A fifth are dailies, and half of the others are lost."""
    dice, now, tried = random.Random(1), clock.utc_now(), set()
    *levels, daily = session.execute(select(StoredGame.__table__)).mappings().all()
    records = dict(session.execute(select(GameRecord.game_id, GameRecord.data)).all())
    names = [f"Player {n}" for n in range(PLAYERS - 1)]
    session.execute(insert(Player), [{"name": name, "name_key": name.lower()} for name in names])
    games, copies = [], []
    for n in range(daily["id"] + 1, total + 1):
        player, ended_at = dice.randint(1, PLAYERS), now - timedelta(DAYS * (1 - n / total))
        model = dict(dice.choice(levels))
        if is_today := total - n < TODAYS_WINS:  # so both clubs' pages have as many rows
            player, ended_at = 2 + total - n, now
        if (is_today or dice.random() < 0.2) and (
            attempt := (player, ended_at.date())
        ) not in tried:
            tried.add(attempt)
            model = dict(daily, day=attempt[1], leaderboard=Leaderboard.daily(attempt[1]).key)
        copies.append({"game_id": n, "data": records[model["id"]]})
        own = {"id": n, "uid": str(n), "player_id": player, "ended_at": ended_at}
        games.append(model | own | {"time_ms": model["mines"] * dice.randint(500, 3000)})
    session.execute(insert(StoredGame), games)
    session.execute(insert(GameRecord), copies)
    session.execute(text(TALLIES))


def make_clubs():
    for name, total in SIZES.items():
        database, start = Database(f"sqlite:///{name}.db"), clock.utc_now() - timedelta(DAYS + 2)
        for size in (BEGINNER, INTERMEDIATE, EXPERT):
            for clicks in (None, 3):
                store_level(
                    database, size, time_ms=2000 * size.mines, clicks=clicks, ended_at=start
                )
        store_daily(database, start.date())
        database.write(multiply, total)
        database.close()


def flags_with_and_without_a_ghost():
    """The ghost is a picked one, which speaks from the first click."""
    club = {"MINESWEEPER_DATABASE_URL": (url := "sqlite:///many.db")}
    with closing(Database(url)) as database:
        ghost = store_level(database, EXPERT, time_ms=100_000).game_id
        account = Account.at_terminal(database, "Ada")
        account.prefer(ghost=str(ghost))
        account.writer.close(30)
    with (
        game("--level", "expert", "--seed", 1, env=club) as chasing,
        game("--level", "expert", "--seed", 1, "--player", "New", env=club) as alone,
    ):
        for app, words in ((chasing, "% open"), (alone, "1")):
            first_frame(app)
            app.send(" g0")
            until_shown(app, words, 0)
        return [time_ms for time_ms, _ in interleaved((chasing, "f"), (alone, "f"))]


def run():
    make_clubs()
    times, yesterday = defaultdict(list), today() - timedelta(1)
    for _ in range(5):
        for name in SIZES:
            url = {"MINESWEEPER_DATABASE_URL": f"sqlite:///{name}.db"}
            for tab, (keys, words) in TABS.items():
                with game("--level", "expert", env=url) as app:
                    times["first frame", name].append(first_frame(app))
                    start = time.perf_counter()
                    app.send(keys)
                    times[tab, name].append(until_shown(app, words, start))
            for command in COMMANDS:
                arguments = [*COMMAND, *command.format(yesterday=yesterday).split()]
                call = partial(
                    subprocess.run, env=os.environ | url, capture_output=True, check=True
                )
                times[command, name].append(timed(call, arguments)[0])
    for each in ("first frame", *TABS, *COMMANDS):
        ratio(each, median(times[each, "many"]), median(times[each, "few"]), 1.5)
    ratio("a flag, with a ghost and without", *flags_with_and_without_a_ghost(), 1.1)
