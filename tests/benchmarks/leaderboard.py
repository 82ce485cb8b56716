"""Every sort and filter together, beside the plain list: 100,000 Expert wins by 500 players."""

import random
from datetime import timedelta
from itertools import product
from statistics import median

from sqlalchemy import insert, select

from minesweeper_textual.engine.layout import Mode
from minesweeper_textual.rules.ranking import Leaderboard
from minesweeper_textual.storage.database import Database
from minesweeper_textual.storage.models import Player, StoredGame
from minesweeper_textual.storage.rankings import ranked_wins
from minesweeper_textual.storage.values import Ranking
from tests.benchmarks.report import ratio, timed
from tests.support.games import EXPERT, NOON, played_like_a_person, store

GAMES, PLAYERS, PAGE = 100_000, 500, 101
OPTIONS = ("by 3BV/s", "mine", "best per player", "no-flag")
GAMES_THIS_WEEK = (0, 200, 1900, 2100, 4000, 20_000, GAMES)


def fill(session):
    dice = random.Random(1)
    model = dict(session.execute(select(StoredGame.__table__)).mappings().one())
    session.execute(insert(Player), [{"name": f"Player {n}"} for n in range(PLAYERS - 1)])
    slowness = [dice.uniform(1, 3) for _ in range(PLAYERS)]
    games = []
    for n in range(2, GAMES + 1):
        player = dice.randrange(PLAYERS)
        seconds = slowness[player] * dice.uniform(50, 80)
        games.append(
            model
            | {"id": n, "uid": str(n), "player_id": player + 1, "time_ms": round(1000 * seconds)}
            | {"bbbv_per_second": dice.randint(140, 200) / seconds, "no_flag": dice.random() < 0.1}
            | {"ranked": True, "ended_at": NOON + timedelta(minutes=n)}
        )
    session.execute(insert(StoredGame), games)


def run():
    database, leaderboard = Database("sqlite:///games.db"), Leaderboard(EXPERT, Mode.OPENING)
    store(database, played_like_a_person())
    database.write(fill)
    for this_week in (None, *GAMES_THIS_WEEK):
        since = None if this_week is None else NOON + timedelta(minutes=GAMES + 1 - this_week)
        times = {}
        for chosen in product((False, True), repeat=len(OPTIONS)):
            by_rate, own, best, no_flag = chosen
            view = Ranking(leaderboard, None, by_rate, 7 if own else None, best, no_flag, since)
            rounds = [
                [
                    timed(database.read, ranked_wins, each, PAGE)[0]
                    for each in (view, Ranking(leaderboard))
                ]
                for _ in range(15)
            ]
            name = ", ".join(option for option, is_on in zip(OPTIONS, chosen, strict=True) if is_on)
            times[name or "by time"] = tuple(map(median, zip(*rounds, strict=True)))
        slowest = max(times, key=lambda name: times[name][0] / times[name][1])
        week = "any date" if this_week is None else f"{this_week:,} this week"
        ratio(f"{week}; slowest: {slowest}", *times[slowest], 3)
