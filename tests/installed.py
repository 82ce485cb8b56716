"""Plays and serves an installed copy: ``python -m tests.installed PATH_TO_MINESWEEPER``."""

import os
import re
import sys
import tempfile
from urllib.request import urlopen

from tests.support.browser import running
from tests.support.terminal import Terminal

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["MINESWEEPER_DATABASE_URL"] = f"sqlite:///{folder}/games.db"
        with Terminal("--ascii", "--mode", "no-guess", command=[sys.argv[1]]) as game:
            game.wait_for_board()
            while "You won" not in game.text:
                game.open_by_mouse(*game.best_move(mines=10))
            game.wait_for("Rank 1")
        with running([sys.argv[1], "serve", "--port", "0"]) as server:
            url = re.search(r"http://\S+", server.stdout.readline())[0]
            assert b"Minesweeper" in urlopen(url).read()
            assert b"contextmenu" in urlopen(f"{url}assets/page.js").read()
    print("The installed game was won in a terminal, and serves its page.")
