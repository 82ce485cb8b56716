import re
from pathlib import Path

import pytest

from minesweeper_textual.solver.autoplay import paired_interval
from tests.support.commands import json_from, minesweeper
from tests.support.services import ROOT

BEGINNER = ("--level", "beginner", "--mode", "classic", "--seed", 5)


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


def test_one_seed_gives_one_result_whatever_the_jobs():
    file = bot(
        "move.n = getattr(move, 'n', 0) + random.randrange(9); "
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
