"""A Sprint's answers in a real pty, and the profile of a player with many answers."""

import time
from datetime import timedelta
from itertools import cycle
from statistics import median

from sqlalchemy import insert

from minesweeper_textual.coach.patterns import Pattern
from minesweeper_textual.coach.series import SIDE, puzzle_at
from minesweeper_textual.engine.position import COVERED
from minesweeper_textual.storage.database import Database
from minesweeper_textual.storage.models import LessonAnswer, StoredSprint
from tests.benchmarks.report import p99, ratio
from tests.benchmarks.terminal import first_frame, game, until_shown
from tests.support.games import NOON, player_id
from tests.support.terminal import Terminal

RUNS, DEPTH = 5, 60
THINKING_SECONDS = 0.75
BURST_SECONDS = 0.004


def painted(terminal, keys):
    """Milliseconds to the last byte of the frame that answers an input."""
    while terminal.read(0):
        continue
    terminal.output, start = b"", time.perf_counter()
    terminal.send(keys)
    while terminal.read(5) and terminal.output.count(b"48;") < 1:
        continue
    end = time.perf_counter()
    while terminal.read(BURST_SECONDS):
        end = time.perf_counter()
    return 1000 * (end - start)


def corner_of_board():
    with Terminal("sprint", "--seed", 0) as live:
        live.wait_for("provably safe")
        cells = puzzle_at(0, 0).position.cells
        row, col = divmod(next(at for at, it in enumerate(cells) if 0 < it < COVERED), SIDE)
        y = next(y for y, line in enumerate(live.lines) if y and any(map(str.isdigit, line[:48])))
        x = next(x for x, symbol in enumerate(live.lines[y]) if symbol.isdigit())
        return x - 5 * col, y - 2 * row


def answers():
    """Each answer is followed by a flag in a game, so that both meet the same noise."""
    (left, top), answered, flagged = corner_of_board(), [], []
    with game("--level", "expert", "--seed", 1) as expert:
        first_frame(expert)
        painted(expert, " g0")
        for seed in range(RUNS):
            cells = [puzzle_at(seed, index).safe[0] for index in range(DEPTH)]
            with game("sprint", "--seed", seed) as sprint:
                first_frame(sprint, "provably safe")
                for row, col in (divmod(cell, SIDE) for cell in cells):
                    button = f"\x1b[<0;{left + 5 * col + 1};{top + 2 * row + 1}"
                    sprint.send(f"{button}M")
                    time.sleep(THINKING_SECONDS / 2)
                    flagged.append(painted(expert, "f"))
                    time.sleep(THINKING_SECONDS / 2)
                    answered.append(painted(sprint, f"{button}m"))
                    time.sleep(THINKING_SECONDS)
                sprint.send("\x1b")
                until_shown(sprint, "100%", time.perf_counter())
    ratio(f"an answer against a flag, p99 of {len(answered)}", p99(answered), p99(flagged), 3)
    ratio("an answer against a flag, median", median(answered), median(flagged))


def fill(url, count):
    """That many answers, in Sprints of 25."""
    database = Database(url)
    own = {"player_id": player_id(database, "Ada")}
    given = [
        {"lesson": pattern, "is_right": bool(at % 7), "time_ms": 900 + at % 50, "uid": str(at)}
        | {"answered_at": NOON + timedelta(minutes=at), "is_from_sprint": True, **own}
        for at, pattern in zip(range(count), cycle(Pattern))
    ]
    runs = [
        {"uid": str(at), "series": 1, "seed": "1", "answers": "[]", "ranked": True, "wrong": 3}
        | {"solved": 10 + at % 20, "best_streak": 6, "ended_at": NOON + timedelta(hours=at), **own}
        for at in range(count // 25)
    ]
    database.write(lambda session: session.execute(insert(LessonAnswer), given))
    database.write(lambda session: session.execute(insert(StoredSprint), runs))
    database.close()
    return game(env={"MINESWEEPER_DATABASE_URL": url})


def profile():
    times = [], []
    with fill("sqlite:///many.db", 100_000) as many, fill("sqlite:///few.db", 1000) as few:
        first_frame(many), first_frame(few)
        for _ in range(15):
            for terminal, samples in zip((many, few), times, strict=True):
                start = time.perf_counter()
                terminal.send("z")
                samples.append(until_shown(terminal, "weakest", start))
                terminal.send("\x1b")
                first_frame(terminal)
    ratio("the profile, 100,000 answers against 1,000", *map(median, times), 1.5)


def run():
    answers()
    profile()
