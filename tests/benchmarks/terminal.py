"""The game in a real pty at 80x24, beside an empty Textual app."""

import sys
import time
from collections import defaultdict
from itertools import cycle
from pathlib import Path
from statistics import median

import psutil

from minesweeper_textual.analysis.playback import steps_of
from minesweeper_textual.engine.layout import Mode
from minesweeper_textual.engine.moves import Action
from minesweeper_textual.formats.exchange import export_bytes
from minesweeper_textual.formats.replay import Replay
from minesweeper_textual.solver.generator import lay_mines
from minesweeper_textual.storage.database import Database
from tests.benchmarks.report import figure, ratio
from tests.support.commands import json_from
from tests.support.games import EXPERT, NOON, played_like_a_person, store, winning_clicks
from tests.support.terminal import DOWN, LEFT, RIGHT, UP, Terminal

EMPTY_APP = """
from textual.app import App
from textual.widgets import Label

class Empty(App):
    presses = 0
    def compose(self):
        yield Label("Quit")
    def on_key(self):
        self.presses += 1
        self.query_one(Label).update(f"{self.presses % 10:4}", layout=False)

Empty().run()
"""
QUIET_SECONDS = 0.025
SAMPLES = 150


def empty_app():
    return Terminal(
        command=[sys.executable, "-c", EMPTY_APP], env={"TEXTUAL_FPS": "240"}, emulate=False
    )


def game(*arguments, **options):
    return Terminal(*arguments, emulate=False, **options)


def until_shown(terminal, words, since):
    """Milliseconds from a moment until some words are painted."""
    while words.encode() not in terminal.output:
        assert terminal.read(60), f"never saw {words!r}"
    elapsed = 1000 * (time.perf_counter() - since)
    while terminal.read(0.2):
        continue
    terminal.output = b""
    return elapsed


def first_frame(terminal, words="Quit"):
    return until_shown(terminal, words, terminal.started)


def respond(terminal, keys):
    """Milliseconds from an input to the last byte of its paint, and the bytes painted."""
    terminal.output, start = b"", time.perf_counter()
    terminal.send(keys)
    terminal.read(5)
    end = time.perf_counter()
    while terminal.read(QUIET_SECONDS):
        end = time.perf_counter()
    return 1000 * (end - start), len(terminal.output)


def interleaved(*trials):
    """For each (terminal, keys to cycle), the median time and bytes. Turns share the noise."""
    keys = [cycle(trial[1]) for trial in trials]
    rounds = [
        [respond(trial[0], next(each)) for trial, each in zip(trials, keys, strict=True)]
        for _ in range(SAMPLES)
    ]
    return [tuple(map(median, zip(*samples, strict=True))) for samples in zip(*rounds, strict=True)]


def cpu_percent(terminal, seconds=10):
    process = psutil.Process(terminal.process.pid)
    process.cpu_percent()
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        terminal.read(0.5)
    return process.cpu_percent()


def start_up():
    cases = {
        "first frame": ({}, "Quit"),
        "first frame, in Chinese": ({"MINESWEEPER_LANGUAGE": "zh"}, "退出"),
    }
    times = defaultdict(list)
    for attempt in range(15):
        with empty_app() as app:
            times["empty"].append(first_frame(app))
        database = {"MINESWEEPER_DATABASE_URL": f"sqlite:///start{attempt}.db"}
        for name, (env, words) in ({"first frame, no database yet": ({}, "Quit")} | cases).items():
            with game("--level", "expert", env=database | env) as app:
                times[name].append(first_frame(app, words))
                app.send("\x11")  # Ctrl+Q, so that the new database is finished
                app.wait_for_exit()
    floor = median(times.pop("empty"))
    for name, samples in times.items():
        ratio(name, median(samples), floor, 1.5)


def run():
    start_up()
    large = ("--width", 100, "--height", 100, "--mines", 2000, "--seed", 1)
    with empty_app() as empty, game("--level", "expert", "--seed", 1) as expert:
        first_frame(empty), first_frame(expert)
        with game(*large) as big:
            first_frame(big)
            respond(expert, " g0"), respond(big, " g0")
            sweep = [RIGHT] * 29 + [LEFT] * 29
            floor, move, big_move = interleaved(
                (empty, "x"), (expert, sweep), (big, [RIGHT] * 99 + [LEFT] * 99)
            )
            respond(expert, "g0"), respond(big, "g0")
            flag_floor, flag, big_flag = interleaved((empty, "x"), (expert, "f"), (big, "f"))
        ratio("cursor move", move[0], floor[0], 1.5)
        figure("cursor move, output", move[1] / 1000, "KB", 2)
        ratio("flag", flag[0], flag_floor[0], 2)
        figure("flag, output", flag[1] / 1000, "KB", 4)
        ratio("cursor move, 100x100 against Expert", big_move[0], move[0], 2)
        ratio("flag, 100x100 against Expert", big_flag[0], flag[0], 2)
        figure("memory", psutil.Process(expert.process.pid).memory_info().rss / 1e6, "MB", 80)
        figure("idle, clock running", cpu_percent(expert), "% of a core", 1)
        respond(expert, "p")
        figure("idle, paused", cpu_percent(expert), "% of a core", 2)
    ratio(
        "255x255 opening against an Expert flag", median(map(huge_opening, range(5))), flag[0], 100
    )
    largest_tiles()
    replay_steps()
    leaderboard_moves()
    figure(
        "clock error over a game of 20 clicks a second",
        median(map(clock_error, range(3))),
        "ms",
        10,
    )


def largest_tiles():
    """Expert at 7x3 characters a cell."""
    roomy = game("--level", "expert", "--seed", 2, size=(280, 76))
    with empty_app() as empty, roomy:
        first_frame(empty), first_frame(roomy)
        respond(roomy, " g0")
        floor, move = interleaved((empty, "x"), (roomy, [RIGHT] * 29 + [LEFT] * 29))
        respond(roomy, "g0")
        flag_floor, flag = interleaved((empty, "x"), (roomy, "f"))
    ratio("cursor move, largest tiles", move[0], floor[0], 1.5)
    ratio("flag, largest tiles", flag[0], flag_floor[0], 2)
    figure("cursor move, largest tiles, output", move[1] / 1000, "KB")
    figure("flag, largest tiles, output", flag[1] / 1000, "KB")


def clock_error(seed):
    """The recorded time of a win, against the time between its first and last click."""
    layout, sent = lay_mines(EXPERT, Mode.OPENING, 93, seed), []
    Path("expert.txt").write_text(str(layout))
    with Terminal("--ascii", "--board", "expert.txt") as live:
        live.wait_for_board()
        for cell in winning_clicks(layout, 93):
            while sent and (wait := sent[0] + 0.05 * len(sent) - time.perf_counter()) > 0:
                live.read(wait)
            sent.append(time.perf_counter())
            live.click(*live.point_of(*divmod(cell, 30)))
        live.send("q")
        live.wait_for_exit()
    return abs(json_from("history")[0]["time_ms"] - 1000 * (sent[-1] - sent[0]))


def huge_opening(seed):
    with game("--width", 255, "--height", 255, "--mines", 1, "--seed", seed) as huge:
        first_frame(huge)
        start = time.perf_counter()
        huge.send(" ")
        return until_shown(huge, "You won", start)


def leaderboard_moves():
    """With the podium and Expert's preview on screen. The preview follows once the keys rest."""
    database = Database(url := "sqlite:///leaderboard.db")
    for seed in range(20):
        store(database, played_like_a_person(seed=seed, mode=Mode.NO_GUESS), f"Player {seed % 5}")
    database.close()
    options = {"size": (120, 36), "env": {"MINESWEEPER_DATABASE_URL": url}}
    level = ("--level", "expert", "--mode", "no-guess")
    with game(*level, **options) as board, game(*level, **options) as listing:
        first_frame(board), first_frame(listing)
        listing.send("b")
        first_frame(listing, "Efficiency")
        trials = ((board, [RIGHT] * 29 + [LEFT] * 29), (listing, [DOWN] * 19 + [UP] * 19))
        # Runs of moves take turns, since a preview would be drawn between single ones.
        rounds = [[], []]
        for _ in range(5):
            for times, (terminal, keys) in zip(rounds, trials, strict=True):
                times += [respond(terminal, key)[0] for key in keys]
                while terminal.read(0.5):
                    continue
    ratio("leaderboard move against a cursor move", median(rounds[1]), median(rounds[0]), 3)


def replay_steps():
    """The same moves are played in one terminal and stepped through in another."""
    record = played_like_a_person(seed=1, mode=Mode.NO_GUESS)
    Path("game.evf").write_bytes(export_bytes(Replay(record, "Ada", NOON), ".evf"))
    Path("game.txt").write_text(str(record.layout))
    clicks = []
    for step in steps_of(record):
        row, col = divmod(step.move.cell, 30)
        button = f"\x1b[<{2 * (step.move.action is Action.FLAG)};{11 + 2 * col};{4 + row}"
        clicks.append(f"{button}M{button}m")
    with game("--board", "game.txt") as live, game("review", "game.evf") as review:
        first_frame(live), first_frame(review, "Next mark")
        played, stepped = interleaved((live, clicks), (review, [RIGHT]))
    ratio("replay step against a move in play", stepped[0], played[0], 2)
