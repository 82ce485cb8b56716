import re
from pathlib import Path

import pytest

from minesweeper_textual import settings
from minesweeper_textual.engine import InputError
from minesweeper_textual.settings import load_settings
from minesweeper_textual.storage.sqlite_file import is_sqlite_file
from tests.support.commands import json_from, minesweeper
from tests.support.games import store, won
from tests.support.services import ROOT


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
    ("written", "misplaced"), [("${HOME}/x.db", "${HOME}/x.db"), ("what?/x.db", "what")]
)
def test_games_that_the_first_release_misplaced_are_still_found(written, misplaced, monkeypatch):
    monkeypatch.setenv("MINESWEEPER_DATABASE_URL", f"sqlite:///{misplaced}")
    play_a_game()
    monkeypatch.delenv("MINESWEEPER_DATABASE_URL")
    Path(".env").write_text(f"MINESWEEPER_DATABASE_URL=sqlite:///{written}")
    assert len(json_from("history")) == 1


def test_the_example_file_lists_every_setting():
    def names(path):
        return set(re.findall(r"\bMINESWEEPER_[A-Z_]+", Path(path).read_text()))

    assert names(ROOT / ".env.example") == names(settings.__file__)


def test_an_unknown_setting_is_named_once(database):
    Path(".env").write_text("MINESWEEPER_PLAYR=Ada")
    store(database, won()), store(database, won())
    assert minesweeper("review", 1, "--against", 2, "--format", "json").err.count("PLAYR") == 1
