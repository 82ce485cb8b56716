"""Tries an installed copy: ``python -m tests.installed PATH_TO_MINESWEEPER [SERVE_OPTION...]``."""

import json
import os
import re
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import urlopen

from tests.support.browser import running
from tests.support.services import ROOT
from tests.support.terminal import Terminal


def run(*arguments, typed=""):
    return subprocess.check_output([sys.argv[1], *arguments], input=typed, text=True)


def results():
    return [game["result"] for game in json.loads(run("history", "--format", "json"))]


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
            game.send("q")
            assert game.wait_for_exit() == 0
        run("backup", "copy.db")
        Path("layout.txt").write_text("..*")
        assert "You won" in run("text", "--board", "layout.txt", typed="o 1 1")
        assert results() == ["won", "won"]
        run("restore", "copy.db")
        assert results() == ["won"]
        Path("bot.py").write_text("from minesweeper_textual.solver import best_move as move")
        assert "by an error: 0" in run("autoplay", "--games", "3", "--bot", "bot.py")
        with running([sys.argv[1], "serve", "--port", "0", *sys.argv[2:]]) as server:
            url = re.search(r"http://\S+", server.stdout.readline())[0]
            scripts = re.findall(r'<script src="(.*?)"', urlopen(url).read().decode())
            assert b"contextmenu" in b"".join(urlopen(urljoin(url, s)).read() for s in scripts)
        for dump in (ROOT / "tests/storage/dumps").glob("*.sql"):
            with closing(sqlite3.connect(dump.stem)) as old:
                old.executescript(dump.read_text("utf-8"))
                [(games,)] = old.execute("SELECT count(*) FROM games")
            os.environ["MINESWEEPER_DATABASE_URL"] = f"sqlite:///{dump.stem}"
            assert len(results()) == games > 0
    print("The installed game plays, backs up, restores, serves its page and opens every format.")
