import csv
import json
import os
import signal
import sqlite3
import subprocess
import time
import tracemalloc
from contextlib import closing, redirect_stdout
from datetime import timedelta
from pathlib import Path

import pytest

from minesweeper_textual import cli
from minesweeper_textual.engine.layout import Mode
from minesweeper_textual.engine.record import Origin
from minesweeper_textual.storage import history
from tests.benchmarks.scale import DISTINCT_GAMES, multiply
from tests.support.commands import json_from, minesweeper
from tests.support.games import BEGINNER, NOON, SMALL, lost, played_like_a_person, store, won
from tests.support.pilot import playing
from tests.support.replays import as_evf, distinct_replays
from tests.support.services import COMMAND, posix_only

pytestmark = pytest.mark.slow


def test_a_folder_is_walked_and_one_bad_game_costs_no_other(any_url, monkeypatch):
    monkeypatch.setenv("MINESWEEPER_DATABASE_URL", any_url)
    games = [as_evf(won()), as_evf(won())[:-9], as_evf(lost())]
    files = {
        "2025/deep/a.EVF": as_evf(played_like_a_person(BEGINNER)),
        "run.evfs": b"\0\0\0"
        + b"".join(b"name\0" + len(each).to_bytes(4) + each for each in games),
        "copy.evf": games[0],
        "old.mvf": b"\x11\x4d",
        "notes.txt": b"",
        "._copy.evf": b"",
    }
    for name, data in files.items():
        Path("replays", name).parent.mkdir(parents=True, exist_ok=True)
        Path("replays", name).write_bytes(data)
    status, out, err = minesweeper("import", "replays")
    assert (status, out) == (2, "3 imported, 1 already there, 2 refused. 2 other files skipped.\n")
    assert ("run.evfs #2: The file is cut short" in err, "Metasweeper" in err) == (True, True)
    assert minesweeper("import", "replays").out.startswith("0 imported, 4 already there")
    assert (json_from("scores"), len(json_from("history", "--origin", "import"))) == ([], 3)


@posix_only
def test_an_interrupted_import_goes_on_where_it_stopped(database):
    distinct_replays(Path("many"), [played_like_a_person(BEGINNER)], 1500)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    database.write(lambda _: None)
    with subprocess.Popen(
        [*COMMAND, "import", "many"],
        start_new_session=True,
        # A shell that starts the tests in the background makes them ignore Ctrl+C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        **pipes,
    ) as job:
        while job.poll() is None and not database.read(history.ended_games, None, 1):
            time.sleep(0.02)
        os.killpg(job.pid, signal.SIGINT)
        _, err = job.communicate(timeout=30)
    assert (job.returncode, "again to go on" in err, "Traceback" in err) == (1, True, False)
    first = len(json_from("history"))
    assert 0 < first < 1500
    assert minesweeper("import", "many").out.startswith(f"{1500 - first} imported, {first} already")


async def test_imports_count_in_progress_the_speed_review_and_drills(database):
    for number, record in enumerate((won(), lost())):
        Path(f"{number}.evf").write_bytes(as_evf(record, NOON + timedelta(number)))
    minesweeper("import", "0.evf", "1.evf", "--player", "Ada", "--me", "无名氏")
    async with playing(database, size=SMALL.size) as player:
        await player.press("s")
        await player.sees("won 1 of 2")
        store(database, won(9000), days=2)
        await player.press("escape", "s")
        await player.sees("best 3.000 s · won 2 of 3")
        await player.press("escape", "y")
        await player.sees("Games 1 to 3")
        await player.press("v")
        await player.sees("won in 9.000 s")
        await player.press("s")
        await player.sees("your best, 3.0 s · imported")
        await player.press("escape", "escape", "escape")
        for words in ("Menu", "Learn", "Drill"):
            await player.click_on(words)
        await player.sees("Imported position 1 of 1")


def store_a_mixture(database):
    store(database, won(5000))
    store(database, lost(), days=1)
    store(database, won(4000, origin=Origin.SEED), days=2)
    store(database, played_like_a_person(BEGINNER, 1, Mode.NO_GUESS), days=3)


@pytest.mark.parametrize(
    ("options", "ids"),
    [
        ("", [4, 3, 2, 1]),
        ("--level beginner", [4]),
        ("--mode opening --result won", [3, 1]),
        ("--origin seed --origin daily", [3]),
        ("--mode opening --sort time", [3, 1, 2]),
        ("--mode opening --result won --sort 3BV/s", [3, 1]),
    ],
)
def test_history_is_filtered_and_sorted(database, options, ids):
    store_a_mixture(database)
    assert [game["id"] for game in json_from("history", *options.split())] == ids


async def test_the_history_screen_is_too(database):
    store_a_mixture(database)
    async with playing(database) as player:
        await player.press("y")
        await player.sees("Games 1 to 4")
        table = player.app.screen.table
        for control, choice, ids in [
            ("All boards", "5x4/2", [3, 2, 1]),
            ("By date", "By time", [3, 1, 2]),
            ("Won and lost", "Wins", [3, 1]),
            ("All kinds of game", "Ordinary games", [1]),
        ]:
            await player.click_on(control)
            await player.press(*["down"] * list(player.app.screen._labels).index(choice), "enter")
            await player.sees(lambda ids=ids: [each.id for each in table.page.entries] == ids)
        await player.press("O", "end", "up", "enter")
        await player.sees("No game matches these filters.")
        await player.click_on("Clear the filters")
        await player.sees("Games 1 to 4")


@pytest.mark.parametrize("output", ["json", "csv"])
def test_redirected_data_is_utf_8_in_any_locale(database, output):
    store(database, won(), "王😎")
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    text = subprocess.check_output(
        [*COMMAND, "history", "--format", output], env=environment
    ).decode()
    [game] = json.loads(text) if output == "json" else csv.DictReader(text.splitlines())
    assert game["player"] == "王😎"


@pytest.mark.parametrize(
    "damage",
    [
        "result = 'x'",
        "ended_at = 'soon'",
        "ended_at = 7",
        "time_ms = 'x'",
        "leaderboard = ''",
        "device = x'00'",
        "imported_name = x'ff'",
        "origin = CAST(x'ff' AS TEXT)",
    ],
)
def test_one_damaged_row_costs_no_other(database, database_file, damage):
    store_a_mixture(database)
    with closing(sqlite3.connect(database_file)) as connection, connection:
        connection.execute(f"UPDATE games SET {damage} WHERE id = 1")
    status, out, err = minesweeper("history", "--format", "json")
    assert (status, [game["id"] for game in json.loads(out)]) == (0, [4, 3, 2])
    assert err == "Warning: Game 1 is damaged, and is left out.\n"
    assert len(database.read(history.ended_games, None, 9)) == 3
    assert minesweeper("review", 1, "--format", "json").status == 2


def test_a_long_listing_is_never_all_in_memory(database):
    for _ in range(DISTINCT_GAMES):
        store(database, won())
    database.write(multiply, 4000)
    with Path("out.json").open("w") as file, redirect_stdout(file):
        cli.run(["history", "--limit", "0"])  # so that no import is counted
        peaks = []
        for limit in ("2000", "4000"):
            file.seek(0)
            tracemalloc.start()
            cli.run(["history", "--format", "json", "--limit", limit])
            peaks.append(tracemalloc.get_traced_memory()[1])
            tracemalloc.stop()
    assert len(json.loads(Path("out.json").read_text())) == 4000
    assert peaks[1] < 1.5 * peaks[0]


def test_a_shell_is_told_to_complete_file_names():
    asked = {
        "_MINESWEEPER_COMPLETE": "bash_complete",
        "COMP_WORDS": "m import a",
        "COMP_CWORD": "2",
    }
    assert subprocess.check_output(COMMAND, env=os.environ | asked) == b"file,a\n"
