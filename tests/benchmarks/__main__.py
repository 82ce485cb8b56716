"""Every benchmark, each beside its baseline: ``python -m tests.benchmarks [GROUP...]``."""

import compileall
import os
import platform
import sys
import tempfile

import click

from tests.benchmarks import (
    analysis,
    browser,
    club,
    coach,
    cup,
    large,
    leaderboard,
    merging,
    network,
    news,
    pictures,
    puzzles,
    records,
    report,
    room,
    scale,
    screenshots,
    solver,
    terminal,
    win_rates,
)
from tests.support.services import ROOT

GROUPS = {
    "terminal": terminal.run,
    "pictures": pictures.run,
    "scale": scale.run,
    "merging": merging.run,
    "leaderboard": leaderboard.run,
    "cup": cup.run,
    "records": records.run,
    "solver": solver.run,
    "coach": coach.run,
    "puzzles": puzzles.run,
    "analysis": analysis.run,
    "screenshots": screenshots.run,
    "browser": browser.run,
    "network": network.run,
    "room": room.run,
    "club": club.run,
    "news": news.run,
    "large": large.run,
    "win-rates": win_rates.run,
}


@click.command()
@click.argument("groups", nargs=-1, type=click.Choice(GROUPS))
@click.option(
    "--games",
    default=100_000,
    show_default=True,
    help="Per rate; 2x for classic Expert. Also how many to merge.",
)
def main(groups, games):
    print(f"Python {platform.python_version()}, {platform.system()}, {os.cpu_count()} cores")
    compileall.compile_dir(ROOT / "minesweeper_textual", quiet=1)  # as an install does
    for name in groups or GROUPS:
        print(f"\n{name}")
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            os.environ["MINESWEEPER_DATABASE_URL"] = f"sqlite:///{folder}/games.db"
            os.environ["HOME"] = os.environ["XDG_DATA_HOME"] = folder
            os.environ["MINESWEEPER_PLAYER"] = "Ada"
            GROUPS[name](*[games] * (name in ("win-rates", "merging")))
    sys.exit(bool(report.missed))


main()
