import csv
import io
import os
import re
import subprocess
from datetime import datetime
from pathlib import Path
from types import SimpleNamespace

import click
import pytest
from rich.cells import cell_len

from minesweeper_textual import __version__, cli
from minesweeper_textual.engine import Game, Layout, Status
from minesweeper_textual.engine.layout import Mode
from minesweeper_textual.solver import best_move
from minesweeper_textual.storage import history
from tests.support.commands import json_from, minesweeper
from tests.support.games import BEGINNER, SMALL, lost, played_like_a_person, store, won
from tests.support.replays import as_evf
from tests.support.services import COMMAND

SMALL_SIZE = ("--width", 5, "--height", 4, "--mines", 2)
WIN = "o 1 1\no 4 1\no 4 3\no 4 5\n"


@pytest.fixture(autouse=True)
def small_layout(private_home):
    Path("small.txt").write_text(str(SMALL))


def test_version_and_help_load_no_heavy_library():
    run = [COMMAND[0], "-X", "importtime", *COMMAND[1:]]
    version = subprocess.run([*run, "--version"], capture_output=True, text=True, check=True)
    assert __version__ in version.stdout
    assert not any(f" {name}\n" in version.stderr for name in ("textual", "sqlalchemy", "aiohttp"))
    assert "autoplay" in minesweeper("--help").out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("text --width 300 --height 5 --mines 1", "1 to 255"),
        ("text --width 3 --height 3 --mines 9", "0 to 8"),
        ("text --width 3", "all of --width"),
        ("text --level expert --mines 3", "not both"),
        ("text --level hard", "beginner"),
        ("text --seed -1", "0 to"),
        ("text --board missing.txt", "missing.txt: No such file"),
        ("text --board small.txt --level expert", "5x4/2"),
        ("text --board ms1-AAAA", "mistyped"),
        ("text --daily", "terminal"),
        (f"text --player {'x' * 25}", "24 characters"),
        ("--level expert scores", "after the command"),
        ("--ascii", "minesweeper text"),
        ("generate --start 10,1", "1 to 9"),
        ("generate --width 3 --height 3 --mines 5 --mode no-guess", "too dense"),
        ("autoplay --games 0", "--games"),
        ("solve small.txt --mines 2", "small.txt: Line 4, column 2"),
        ("review 99999999999 --format json", "no game"),
        ("review small.txt --format json", "small.txt: This is not"),
        ("serve --public-url example.org", "--public-url"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(arguments, cause):
    outcome = minesweeper(*arguments.split())
    assert (outcome.status, outcome.err.count("\n")) == (2, 1)
    assert cause in outcome.err


def test_line_play_prints_the_position_and_stores_the_game_unranked():
    outcome = minesweeper(
        "text", "--board", "small.txt", "--player", "Bo", stdin="O 1 1\nf 4 1\no 4 2"
    )
    assert "  1 2 3 4 5\n1 . . . . .\n2 . . . . .\n3 1 1 2 1 1\n4 F * # * #\n" in outcome.out
    assert "You lost. You could have proved that was a mine." in outcome.out
    [game] = json_from("history")
    assert (game["player"], game["result"], game["ranked"]) == ("Bo", "lost", False)
    assert datetime.fromisoformat(game["ended_at"]).tzinfo


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("o 99 99", "row must be from 1 to 4"),
        ("o 1 99", "column must be from 1 to 5"),
        ("o a b", "whole number"),
        ("o -1 0", "row must be from 1 to 4"),
        ("o " + "9" * 100 + " 1", "row must be from 1 to 4"),
        ("o " + "9" * 100_000 + " 1", "too long"),
        ("o 1", "needs a row and a column"),
        ("x\x1b[2J", "Unknown command 'x\\x1b[2J'"),
        ("", "empty"),
    ],
    ids=range(9),
)
def test_a_bad_line_gets_one_line_and_play_goes_on(line, fault):
    def transcript(script):
        return minesweeper("text", "--board", "small.txt", stdin=script).out.splitlines()

    clean, spoilt = transcript("o 1 1\n"), transcript(f"{line}\no 1 1\n")
    [extra] = [each for each in spoilt if each not in clean]
    assert fault in extra
    assert len(spoilt) == len(clean) + 1


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_script_saved_on_windows(encoding):
    script = WIN.replace("\n", "\r\n").replace("o 1 1", "ｏ １，１").encode(encoding)
    assert "You won" in minesweeper("text", "--board", "small.txt", stdin=script).out


def test_line_play_stores_a_loss_before_it_prints_the_mines(database, monkeypatch):
    stored_when_shown = []

    def echo(message, **options):
        if "*" in message:
            stored_when_shown.append(len(database.read(history.ended_games, None, 9)))

    monkeypatch.setattr(click, "echo", echo)
    minesweeper("text", "--board", "small.txt", stdin="o 1 1\no 4 2\n")
    assert stored_when_shown == [1]


def with_changed_rows_only(transcript):
    """Each drawing of an intermediate board is cut down to the rows that differ from the last."""

    def shorten(drawing):
        before, shown[:] = set(shown), drawing[0].splitlines(keepends=True)
        return "board\n" + "".join(row for row in shown if row not in before)

    shown, labels = [], [f"{number:2}" for number in range(1, 17)]
    rows = "".join(f"{label} .*\n" for label in labels)
    return re.sub(f"(?m)^   {' '.join(labels)}\n{rows}", shorten, transcript)


def test_a_script_gets_the_same_words_in_every_release():
    """The file is a released version's output, without its times and the prose of its hints."""
    transcript = ""
    for seed in range(3):
        board = ("--level", "intermediate", "--mode", "no-guess", "--seed", seed)
        game = Game(Layout.parse(minesweeper("generate", *board).out))
        script, cell = "?\n", (3, 3)
        while game.status is not Status.WON:
            game.open(*cell)
            script += f"o {cell[0] + 1} {cell[1] + 1}\ni\n"
            cell = game.status is Status.PLAYING and best_move(game.position)
        script += "r\no 4 4\np\np\nf 1 1\nc 4 4\no 9 9\no 1 9\no 12 2\no 0 1\nn\nq\n"
        transcript += minesweeper("text", *board, stdin=script).out
    transcript = re.sub(r"(?m)^Row \d+, column \d+ is (safe|a mine)\. .*", "hint", transcript)
    transcript = re.sub(r"[\d.]+ (s\b|3BV/s)|, est. time ", "", transcript)
    released = Path(__file__).with_name("line_play_transcript.txt").read_text(encoding="utf-8")
    assert with_changed_rows_only(transcript).splitlines() == released.splitlines()


def test_line_play_hints():
    outcome = minesweeper("text", "--board", "small.txt", stdin="o 1 1\ni\n")
    assert re.search(r"^Row 4, column 1 is safe\. .* Marked numbers: ", outcome.out, re.MULTILINE)


def test_a_seed_gives_line_play_the_board_that_generate_prints():
    board = ("--level", "EXPERT", "--mode", "No-Guess", "--seed", 5)
    layout = Layout.parse(minesweeper("generate", *board, "--start", "2,7").out)
    safe = [divmod(cell, 30) for cell in range(480) if cell not in layout.mines]
    script = "o 2 7\n" + "".join(f"o {row + 1} {col + 1}\n" for row, col in safe)
    assert "You won" in minesweeper("text", *board, stdin=script).out
    first, second = minesweeper("generate", *board, "--start", "2,7", "--count", 2).out.split(
        "\n\n"
    )
    assert Layout.parse(first) == layout != Layout.parse(second)


def test_scores_keep_names_as_text_and_aligned(database):
    names = ["[/]", "=1+1", "无名氏", 'a,"b']
    for index, name in enumerate(names):
        store(database, won(3000 + index), name)
    store(database, won(mode=Mode.CLASSIC))
    store(database, lost())
    assert [game["player"] for game in json_from("scores", *SMALL_SIZE)] == names
    assert len(json_from("scores")) == 5
    assert len(json_from("scores", "--limit", 2)) == 2
    assert json_from("scores", "--level", "expert") == []
    table = minesweeper("scores", *SMALL_SIZE).out.splitlines()[1:]
    assert all(name in line for name, line in zip(names, table, strict=True))
    assert len(set(map(cell_len, table))) == 1
    rows = csv.DictReader(io.StringIO(minesweeper("scores", *SMALL_SIZE, "--format", "csv").out))
    assert [row["player"] for row in rows] == ["[/]", "'=1+1", "无名氏", 'a,"b']


def test_solve_gives_its_steps():
    answer = json_from("solve", "-", "--mines", 3, stdin="###\n###\n121\n...")
    first, last = answer["steps"][0], answer["steps"][-1]
    assert (answer["pattern"], first["supposed"], len(first["numbers"])) == ("1-2-1", False, 2)
    assert {key: answer["best_move"][key] for key in ("row", "col")} in last["safe"]
    assert "A is at row 3" in first["text"]


def test_solve():
    answer = json_from("solve", "-", "--mines", 1, stdin="#1##")
    assert answer["best_move"] == {"row": 1, "col": 4, "risk": 0}
    assert [cell["risk"] for cell in answer["cells"]] == [0.5, 0.5, 0]
    assert "The counter reads 1" in answer["reason"]
    assert "50%    1  50%   0%" in minesweeper("solve", "-", "--mines", 1, stdin="#1##").out
    assert json_from("solve", "-", "--mines", 1, stdin="#1")["best_move"] is None


def test_autoplay_gives_one_result_for_a_seed_whatever_the_jobs():
    one, three = (json_from("autoplay", "--games", 200, "--seed", 3, "--jobs", n) for n in (1, 3))
    assert one == three
    assert one["interval_low"] < one["win_rate"] == one["wins"] / 200 < one["interval_high"]


def test_autoplay_starts_a_given_layout_on_a_safe_cell():
    assert json_from("autoplay", "--games", 1, "--board", "-", "--mode", "classic", stdin="*.")[
        "wins"
    ]


def test_review_export_and_import(database):
    record = played_like_a_person(BEGINNER, seed=2)
    store(database, record)
    review = json_from("review", 1)
    assert review["moves"][0] == {"row": 3, "col": 3, "time_ms": 0, "verdict": "first", "risk": 0}
    assert "Safe by logic." in minesweeper("review", 1, "--format", "table").out
    for name in ("game.evf", "game.mbf", "game.txt"):
        assert minesweeper("export", 1, name).status == 0
    for source in ("game.mbf", "game.txt", review["board_code"]):
        assert Layout.parse(minesweeper("generate", "--board", source).out) == record.layout
    assert json_from("review", "game.evf")["moves"] == review["moves"]

    Path("empty.avf").touch()
    first = minesweeper("import", "empty.avf", "game.evf", "game.evf")
    assert (first.status, first.out) == (2, "1 imported, 1 already there, 1 refused.\n")
    assert "empty.avf: The file is empty" in first.err
    assert minesweeper("import", "game.evf").status == 0
    assert [(game["origin"], game["ranked"]) for game in json_from("history")] == [
        ("import", False),
        ("random", True),
    ]


def test_export_overwrites_only_when_told(database):
    store(database, won())
    Path("notes.txt").write_text("mine")
    assert "--force" in minesweeper("export", 1, "notes.txt").err
    assert Path("notes.txt").read_text() == "mine"
    assert minesweeper("export", 1, "notes.txt", "--force").status == 0
    assert Layout.parse(Path("notes.txt").read_text()) == SMALL
    assert (minesweeper("export", 1, "game.pdf").status, Path("game.pdf").exists()) == (2, False)


def test_on_windows_wildcards_are_expanded(monkeypatch, capsys):
    for name in ("a.evf", "b.evf"):
        Path(name).write_bytes(as_evf(won() if name == "a.evf" else lost()))
    monkeypatch.setattr(click.core, "os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    monkeypatch.setattr("sys.argv", ["minesweeper", "import", "*.evf"])
    with pytest.raises(SystemExit, match="0"):
        cli.main()
    assert "2 imported" in capsys.readouterr().out
