"""Commands work from a folder that may not be entered, as after ``sudo -u``, or that has gone."""

import subprocess

import pytest

from minesweeper_textual.formats.exchange import export_bytes
from minesweeper_textual.formats.replay import Replay
from tests.support.browser import serving
from tests.support.games import NOON, store, won
from tests.support.rights import WITHOUT_PRIVILEGE
from tests.support.services import COMMAND, posix_only
from tests.support.terminal import Terminal
from tests.support.visitor import visiting

pytestmark = posix_only
SPOILERS = {"barred": "chmod 0 .", "barred above": "chmod 0 ..", "deleted": "rmdir ../inner"}


@pytest.fixture(params=SPOILERS)
def command(request, tmp_path):
    """It spoils its own working folder, and then starts the game there."""
    mend = "mkdir -p outer; chmod 700 outer; mkdir -p outer/inner; chmod 700 outer/inner"
    script = f'{mend}; cd outer/inner && {SPOILERS[request.param]} && exec "$@"'
    yield ["sh", "-c", script, "sh", *WITHOUT_PRIVILEGE, *COMMAND]
    subprocess.run(["sh", "-c", mend], cwd=tmp_path)


def run(command, *arguments):
    return subprocess.run([*command, *map(str, arguments)], capture_output=True, text=True)


def test_the_version_is_shown(command):
    outcome = run(command, "--version")
    assert (outcome.returncode, outcome.stderr) == (0, "")


@pytest.mark.slow
def test_commands_and_their_workers_run(command, database, tmp_path):
    store(database, won())
    database.close()
    (tmp_path / "bot.py").write_text("def first(position): return position.covered[0]")
    (replays := tmp_path / "replays").mkdir()
    for number in range(100):  # enough for a second process
        (replays / f"{number}.evf").write_bytes(export_bytes(Replay(won(), "Ada", NOON), ".evf"))
    for arguments in (
        ("backup", tmp_path / "copy.db"),
        ("restore", tmp_path / "copy.db"),
        ("autoplay", "--games", 2, "--bot", tmp_path / "bot.py:first"),
        ("import", replays, "--me", "Ada"),
    ):
        outcome = run(command, *arguments)
        assert (outcome.returncode, outcome.stderr) == (0, "")


@pytest.mark.slow
@pytest.mark.parametrize("command", ["barred"], indirect=True)
@pytest.mark.parametrize(
    "line", ["backup a.db", "restore a.db", "import a.db", "autoplay --games 1 --bot a.db:move"]
)
def test_a_file_in_a_barred_folder_is_named(command, line, database):
    store(database, won())
    outcome = run(command, *line.split())
    assert (outcome.returncode > 0, "Traceback" in outcome.stderr) == (True, False)
    assert ("a.db" in outcome.stderr, "Permission denied" in outcome.stderr) == (True, True)


@pytest.mark.slow
async def test_a_visitor_is_served(command):
    with serving(command=command) as server:
        async with visiting(server.url) as visitor:
            await visitor.connect()
            await visitor.sees("Quit")


@pytest.mark.slow
def test_the_game_is_played(command):
    with Terminal("--ascii", command=command) as game:
        game.wait_for_board()
        game.send("q")
        assert game.wait_for_exit() == 0
