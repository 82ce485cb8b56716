import json
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from minesweeper_textual import settings
from minesweeper_textual.engine import InputError
from minesweeper_textual.settings import DATABASE_URL as URL
from minesweeper_textual.settings import load_settings
from minesweeper_textual.storage.database import Database
from minesweeper_textual.storage.outbox import Outbox
from minesweeper_textual.storage.sqlite_file import is_sqlite_file
from minesweeper_textual.storage.values import EndedGame, Identity, Sender
from tests.support.commands import json_from, minesweeper
from tests.support.games import NOON, store, won
from tests.support.services import COMMAND, ROOT


def test_option_then_environment_then_file(monkeypatch):
    Path(".env").write_text("MINESWEEPER_PLAYER=File\n")
    assert load_settings().player == "File"
    monkeypatch.setenv("MINESWEEPER_PLAYER", "Environment")
    assert load_settings().player == "Environment"
    assert load_settings("Option").player == "Option"


def test_the_default_database_is_in_the_data_folder(monkeypatch, tmp_path):
    monkeypatch.delenv("MINESWEEPER_DATABASE_URL")
    assert load_settings().database_url.startswith(f"sqlite:///{tmp_path / 'home'}")


@pytest.mark.parametrize(
    "saved",
    [
        "MINESWEEPER_PLAYER=Zoë $x".encode("utf-8-sig"),
        "# mine\r\nMINESWEEPER_PLAYER=Zoë $x\r\n".encode("utf-16"),
        "MINESWEEPER_PLAYER=Zoë $x".encode("cp1252"),
        'export MINESWEEPER_PLAYER = "Zoë $x"  # me'.encode(),
        "OTHER is not ours\nminesweeper_player='Zoë $x'\n".encode(),
    ],
)
def test_env_files_as_people_save_them(saved):
    Path(".env").write_bytes(saved)
    assert load_settings().player == "Zoë $x"


@pytest.mark.parametrize(
    "line", ["MINESWEEPER_PLAYER: Ada", 'MINESWEEPER_PLAYER="Ada', "MINESWEEPER_PLAYER"]
)
def test_a_bad_line_is_named(line):
    Path(".env").write_text(f"A=1\n\n{line}\n")
    with pytest.raises(InputError, match=r"\.env: Line 3"):
        load_settings()


def test_a_misspelt_setting_gets_a_warning():
    Path(".env").write_text("MINESWEEPER_PLAYR=Ada")
    assert "MINESWEEPER_PLAYR" in load_settings().unknown_keys


def play_a_game():
    Path("board.txt").write_text("..*")
    assert "You won" in minesweeper("text", "--board", "board.txt", stdin="o 1 1").out


def databases(folder):
    return [str(path.relative_to(folder)) for path in folder.rglob("*") if is_sqlite_file(path)]


@pytest.mark.parametrize("folder", ["100%", "a%20b", "what?", "a?b=c", "${HOME}"])
@pytest.mark.parametrize("way", ["data folder", "url"])
def test_any_folder_can_hold_the_database(folder, way, monkeypatch, tmp_path):
    home = tmp_path / folder / "minesweeper-textual"
    home.mkdir(parents=True)
    monkeypatch.setenv("XDG_DATA_HOME", str(home.parent))
    monkeypatch.setenv("MINESWEEPER_DATABASE_URL", f"sqlite:///{home}/games.db" * (way == "url"))
    play_a_game()
    assert databases(tmp_path) == [f"{folder}/minesweeper-textual/games.db"]


@pytest.mark.parametrize("folder", ["${HOME}", "$HOME", "${PLACE}", "${UNSET:-home}"])
def test_variables_in_the_env_file_are_filled_in(folder, monkeypatch, tmp_path):
    monkeypatch.delenv("MINESWEEPER_DATABASE_URL")
    Path(".env").write_text(f"PLACE=${{HOME}}\nMINESWEEPER_DATABASE_URL=sqlite:///{folder}/x.db")
    play_a_game()
    assert databases(tmp_path) == ["home/x.db"]


@pytest.mark.parametrize("lines", ["", "LOOP=${LOOP}\n"])
def test_a_variable_with_no_value_is_named(lines):
    Path(".env").write_text(lines + "MINESWEEPER_PLAYER=${LOOP}")
    with pytest.raises(InputError, match="LOOP is used, but it is not set"):
        load_settings()


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (f"{URL}=sqlite:///${{UNSET}}/x.db", "UNSET is used"),
        (f"{URL}=sqlite:///$unset/x.db", "unset is used"),
        (f"{URL}=sqlite:///$UNSET.db", "UNSET is used"),
        (f"{URL}=sqlite:///${{UNSET-a}}/x.db", "UNSET-a is used"),
        (f"{URL}=sqlite:///${{HOME/x.db", "HOME/x.db is used"),
        (f"EMPTY=\n{URL}=sqlite:///${{EMPTY}}x.db", "EMPTY is used"),
        (f"A=${{UNSET}}\n{URL}=sqlite:///${{A}}x.db", "UNSET is used"),
        (f"{URL}=sqlite:///a.db\n{URL}='sqlite:///x.db", "Line 2"),
        (f"set {URL}=sqlite:///x.db", "Line 1"),
        (f"$env:{URL}=sqlite:///x.db", "is not a setting"),
        ("MINESWEEPER_DB=sqlite:///x.db", "is not a setting"),
        ("minesweper_database_url=sqlite:///x.db", "is not a setting"),
    ],
)
def test_no_slip_chooses_another_database(lines, cause, monkeypatch):
    monkeypatch.delenv(URL)
    Path(".env").write_text(lines)
    with pytest.raises(InputError, match=cause):
        load_settings()


def test_other_programs_lines_change_nothing(monkeypatch, caplog):
    monkeypatch.delenv(URL)
    others = 'DATABASE_URL=${UNSET}\nnot a setting\n# MINESWEEPER_ comment\nA="unclosed\n'
    Path(".env").write_text(f'{others}{URL}=sqlite:///x.db\nB=quote"')
    assert load_settings() == settings.Settings("sqlite:///x.db")
    assert caplog.records == []


def test_an_env_file_in_utf_8_loads_no_detector():
    Path(".env").write_text("MINESWEEPER_PLAYER=小明", "utf-8-sig")
    code = f"import sys, {settings.__name__} as s; s.load_settings(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"dotenv", "chardet"}.intersection(loaded) == {"dotenv"}


def misplace_a_game(monkeypatch, written="${HOME}/x.db", misread="${HOME}/x.db"):
    monkeypatch.setenv(URL, f"sqlite:///{misread}")
    play_a_game()
    monkeypatch.delenv(URL)
    Path(".env").write_text(f"{URL}=sqlite:///{written}")


@pytest.mark.parametrize(
    ("written", "misread", "right"),
    [("${HOME}/x.db", "${HOME}/x.db", "home/x.db"), ("what?/x.db", "what", "what?/x.db")],
)
def test_a_misplaced_database_is_moved_with_its_outbox(written, misread, right, monkeypatch):
    misplace_a_game(monkeypatch, written, misread)
    waiting = EndedGame("uid", won(), NOON)
    Outbox(Database(f"sqlite:///{misread}")).add(
        Sender(Identity("Ada"), "Ada", None), waiting, print
    )
    assert len(json_from("history")) == 2
    assert sorted(databases(Path())) == sorted([right, f"{misread}.before-move"])


def test_a_misplaced_database_is_not_moved_from_under_an_open_game(monkeypatch):
    misplace_a_game(monkeypatch)
    monkeypatch.setattr("minesweeper_textual.storage.misplaced.BUSY_SECONDS", 0)
    with closing(sqlite3.connect("${HOME}/x.db")) as game:
        game.execute("SELECT * FROM games").fetchall()
        assert "could not be moved" in minesweeper("history").err
    assert len(json_from("history")) == 1


@pytest.mark.slow
def test_processes_that_start_together_all_find_the_moved_games(monkeypatch):
    misplace_a_game(monkeypatch)
    command = [*COMMAND, "history", "--format", "json"]
    started = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(4)]
    assert [len(json.loads(each.communicate()[0])) for each in started] == [1] * 4


def test_the_example_file_lists_every_setting():
    def names(path):
        return set(re.findall(r"\bMINESWEEPER_[A-Z_]+", Path(path).read_text()))

    assert names(ROOT / ".env.example") == names(settings.__file__)


def test_an_unknown_setting_is_named_once(database):
    Path(".env").write_text("MINESWEEPER_PLAYR=Ada")
    store(database, won()), store(database, won())
    assert minesweeper("review", 1, "--against", 2, "--format", "json").err.count("PLAYR") == 1
