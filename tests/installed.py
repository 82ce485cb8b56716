"""Tries an installed copy: ``python -m tests.installed PATH_TO_MINESWEEPER [SERVE_OPTION...]``."""

import json
import os
import re
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from urllib.request import urlopen

from tests.support.browser import running
from tests.support.services import ROOT
from tests.support.terminal import Terminal

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["XDG_DATA_HOME"] = folder
        os.environ["MINESWEEPER_DATABASE_URL"] = f"sqlite:///{folder}/games.db"
        with Terminal("--ascii", "--mode", "no-guess", command=[sys.argv[1]]) as game:
            game.wait_for_board()
            while "You won" not in game.text:
                game.open_by_mouse(*game.best_move(mines=10))
            game.wait_for("Rank 1")
        with running([sys.argv[1], "serve", "--port", "0", *sys.argv[2:]]) as server:
            url = re.search(r"http://\S+", server.stdout.readline())[0]
            assert b"Minesweeper" in urlopen(url).read()
            assert b"contextmenu" in urlopen(f"{url}assets/page.js").read()
        for dump in (ROOT / "tests/storage/dumps").glob("*.sql"):
            with closing(sqlite3.connect(dump.stem)) as old:
                old.executescript(dump.read_text("utf-8"))
                [(games,)] = old.execute("SELECT count(*) FROM games")
            os.environ["MINESWEEPER_DATABASE_URL"] = f"sqlite:///{dump.stem}"
            listed = subprocess.check_output([sys.argv[1], "history", "--format", "json"])
            assert len(json.loads(listed)) == games > 0
    print("The installed game was won in a terminal, serves its page, and opens every format.")
