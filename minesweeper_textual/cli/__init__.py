"""The ``minesweeper`` command. Each command imports what it needs only when it runs."""

import io
import sys
from typing import NoReturn

from minesweeper_textual.cli.autoplay import autoplay
from minesweeper_textual.cli.backups import backup, restore
from minesweeper_textual.cli.club import club
from minesweeper_textual.cli.contests import players, race
from minesweeper_textual.cli.games import delete, export, history, review
from minesweeper_textual.cli.importing import import_
from minesweeper_textual.cli.play import analyse, learn, minesweeper, sprint, text
from minesweeper_textual.cli.records import scores, stats
from minesweeper_textual.cli.running import run
from minesweeper_textual.cli.serve import serve
from minesweeper_textual.cli.solving import generate, puzzles, solve
from minesweeper_textual.cli.working_folder import let_workers_inherit_it

for _command in (
    *(text, learn, sprint, puzzles, serve, race, players, club),
    *(scores, stats, history, review, import_, export, delete, backup, restore),
    *(analyse, solve, generate, autoplay),
):
    minesweeper.add_command(_command)


def main() -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    let_workers_inherit_it()
    sys.exit(run())
