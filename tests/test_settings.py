import re
from pathlib import Path

import pytest

from minesweeper_textual import settings
from minesweeper_textual.engine import InputError
from minesweeper_textual.settings import checked_name, load_settings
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
    assert "MINESWEEPER_PLAYR" in load_settings().warnings[0]


@pytest.mark.parametrize(
    ("name", "cause"),
    [(" ", "empty"), ("a\x1b[2J", "control"), ("a\u202e", "control"), ("x" * 25, "24")],
)
def test_bad_names(name, cause):
    with pytest.raises(InputError, match=cause):
        checked_name(name)


def test_the_example_file_lists_every_setting():
    def names(path):
        return set(re.findall(r"\bMINESWEEPER_[A-Z_]+", Path(path).read_text()))

    assert names(ROOT / ".env.example") == names(settings.__file__)
