import re
import signal
import subprocess
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from minesweeper_textual.solver.autoplay import paired_interval
from tests.support.commands import json_from, minesweeper
from tests.support.services import COMMAND, ROOT, posix_only
from tests.support.sessions import wait_until

pytestmark = pytest.mark.slow

BEGINNER = ("--level", "beginner", "--mode", "classic", "--seed", 5)
START_A_HELPER = """
import subprocess, sys
helper = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(300)"])
with open("pids", "a") as pids:
    print(os.getpid(), helper.pid, file=pids)
"""


def bot(body, name="bot.py"):
    Path(name).write_text(f"import os, random, time\ndef move(position):\n    {body}\n")
    return name


def test_the_manuals_bots_run_and_their_losses_open():
    page = (ROOT / "docs/bots.md").read_text("utf-8")
    rates = []
    for code, line in re.findall(r"```python\n(.*?)```\s+```sh\n(.*?)\n```", page, re.DOTALL):
        Path(re.search(r"\w+\.py", line)[0]).write_text(code)
        result = json_from(*line.split()[1:])
        assert result["errors"] == 0
        rates.append(result["win_rate"])
    assert 0.5 < rates[0] < rates[1]
    reviews = [json_from("review", file) for file in Path("lost").iterdir()]
    assert [each["result"] for each in reviews] == ["lost"] * round(100 - 100 * rates[1])


def test_best_move_ties_the_solver_on_every_board():
    Path("best.py").write_text("from minesweeper_textual.solver import best_move")
    board = ("--width", 12, "--height", 12, "--mines", 30, "--mode", "classic", "--seed", 1)
    result = json_from("autoplay", *board, "--games", 150, "--bot", "best.py:best_move")
    assert (result["difference_low"], result["difference_high"]) == paired_interval(0, 0, 150)
    assert result["wins"] == json_from("autoplay", *board, "--games", 150)["wins"]


def test_one_seed_gives_one_result_whatever_the_jobs(monkeypatch):
    monkeypatch.setenv("PYTHONHASHSEED", "random")
    file = bot(
        "move.n = getattr(move, 'n', 0) + random.randrange(9) + hash('text'); "
        "return position.covered[move.n % len(position.covered)]"
    )
    board = ("--width", 9, "--height", 9, "--mines", 3, "--seed", 1, "--games", 150)
    first, second = (json_from("autoplay", *board, "--bot", file, "--jobs", n) for n in (1, 3))
    assert (first, 0 < first["wins"] < 150) == (second, True)


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("print('noise'); 1 / 0", "ZeroDivisionError: division by zero (bot.py:3)"),
        ("raise SystemExit", "SystemExit"),
        ("return 0, 0", "returned (0, 0)"),
        ("return -1, 0", "returned (-1, 0)"),
        ("return '12'", "returned '12'"),
        ("pass", "returned None"),
        ("os._exit(0)", "ended its process"),
        ("time.sleep(99)", "took over 0.3 s"),
        ("time.sleep(999); yield 0", "took over 0.3 s"),
        ("return type('Lazy', (), {'__repr__': lambda _: time.sleep(999)})(), 0", "took over"),
        ("yield 1 + ''", "raised TypeError"),
        ("raise KeyboardInterrupt", "raised KeyboardInterrupt"),
    ],
)
def test_a_fault_loses_that_game_and_the_first_is_shown(body, words):
    options = ("--games", 2, "--bot", bot(body), "--move-seconds", 0.3, "--format", "csv")
    outcome = minesweeper("autoplay", *BEGINNER, *options)
    row = dict(zip(*(line.split(",") for line in outcome.out.splitlines()), strict=True))
    assert (outcome.status, row["wins"], row["errors"], row["solver_wins"]) == (0, "0", "2", "2")
    assert "game 1 of seed 5: The bot " in outcome.err
    assert words in outcome.err


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("none.py", "No such file"),
        ("bot.py:other", "no function called other"),
        ("bad.py", "Syntax"),
    ],
)
def test_a_bot_that_cannot_be_loaded_is_bad_input(name, words):
    bot("pass"), bot("(", "bad.py")
    outcome = minesweeper("autoplay", "--games", 1, "--bot", name)
    assert (outcome.status, words in outcome.err, outcome.out) == (2, True, "")


def test_a_generator_may_give_the_row_and_column():
    eager, lazy = bot("return position.covered[0]"), bot("yield from position.covered[0]", "l.py")
    first, second = (
        json_from("autoplay", *BEGINNER, "--games", 5, "--bot", f) for f in (eager, lazy)
    )
    assert (first, first["errors"]) == (second, 0)


def bot_with_a_helper(body):
    file = Path(bot(body))
    file.write_text(file.read_text() + START_A_HELPER)
    return file


def bots_processes():
    found = []
    for pid in Path("pids").read_text().split() if Path("pids").exists() else ():
        with suppress(psutil.NoSuchProcess):
            if (process := psutil.Process(int(pid))).status() != psutil.STATUS_ZOMBIE:
                found.append(process)
    return found


@pytest.fixture
def no_strays():
    yield
    for process in bots_processes():
        process.kill()


@pytest.mark.usefixtures("no_strays")
@pytest.mark.parametrize("body", ["time.sleep(99)", "os._exit(0)", "return position.covered[0]"])
def test_a_bots_subprocesses_end_with_it(body):
    file = bot_with_a_helper(body)
    json_from("autoplay", *BEGINNER, "--games", 2, "--bot", file, "--move-seconds", 0.3)
    assert Path("pids").read_text()
    wait_until(lambda: not bots_processes())


@posix_only
@pytest.mark.usefixtures("no_strays")
@pytest.mark.parametrize("ending", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_no_process_outlives_the_command(ending):
    file = bot_with_a_helper("open('busy', 'w').close(); sum(range(10**12))")  # holding the GIL
    command = [*COMMAND, "autoplay", "--games", "1", "--bot", file, "--move-seconds", "99"]
    with subprocess.Popen(
        command, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    ) as autoplay:
        wait_until(Path("busy").exists)
        assert len(bots_processes()) == 2
        autoplay.send_signal(getattr(signal, ending))
    wait_until(lambda: not bots_processes())
