import asyncio
import fcntl
import os
import re
import signal
import socket
import stat
import struct
import subprocess
import sys
import termios
import time
from contextlib import AsyncExitStack, ExitStack

import asyncssh
import psutil
import pytest
from sqlalchemy import select

from minesweeper_textual.formats.stored import decode_record
from minesweeper_textual.storage.models import SavedGame
from minesweeper_textual.storage.sqlite_file import data_folder
from tests.support.browser import command_with, free_port, games_of, health_of, serving, until
from tests.support.commands import json_from
from tests.support.races import race_with
from tests.support.services import posix_only
from tests.support.sessions import wait_until
from tests.support.ssh import ssh_command, ssh_terminal
from tests.support.terminal import KITTY, XTERM

pytestmark = posix_only
SSH = ("--ssh-port", "0")


def test_a_key_is_a_player_and_no_key_is_a_guest():
    with serving(*SSH) as server:
        for key, name in (("one", "Uno"), (None, "Passing")):
            with ssh_terminal(server, key, "--ascii") as game:
                game.wait_for("q Quit")
                game.send(f"c{name}\r")
                game.wait_for(lambda name=name: name in str(json_from("players")))
                game.send("3")
                game.wait_for(" 99 ")
                game.find_board()
                game.open_by_mouse(5, 5)
                game.send("q")
                assert (game.wait_for_exit(), game.modes_left_on) == (0, set())
                assert ("Your game is saved." in game.text) == bool(key)
        for key, words in (("one", "Paused"), ("two", "Open any"), (None, "Open any")):
            with ssh_terminal(server, key) as game:
                game.wait_for(words)
    assert stat.S_IMODE((data_folder() / "ssh_host_key").stat().st_mode) == 0o600


def test_pictures_language_resizing_and_resting_work_as_in_a_browser():
    with (
        serving(*SSH, command=command_with("turns", RESTS_AFTER=0.5)) as server,
        ssh_terminal(server, None, env={"LANG": "zh_CN.UTF-8"}, answers=KITTY) as game,
    ):
        game.wait_for(lambda: b"\x1b_Ga=T" in game.output and "任意翻开" in game.text)
        game.wait_for(lambda: "休眠" in game.text and not games_of(server))
        game.screen.resize(30, 120)
        game.screen.reset()
        fcntl.ioctl(game.fd, termios.TIOCSWINSZ, struct.pack("HHHH", 30, 120, 0, 0))
        game.wait_for(lambda: "休眠" in game.lines[14])
        game.send("q")  # It only wakes the game.
        game.wait_for(lambda: "任意翻开" in game.text and game.lines[-1].strip())


def test_a_sixel_terminal_that_only_tells_ssh_its_pixels_gets_pictures_of_their_size():
    answers = XTERM | {"\x1b[16t": ""}
    with serving(*SSH) as server, ssh_terminal(server, None, answers=answers) as game:
        game.wait_for("q Quit")
        fcntl.ioctl(game.fd, termios.TIOCSWINSZ, struct.pack("HHHH", 24, 80, 80 * 7, 24 * 13))
        game.wait_for(lambda: re.search(rb'\x1bP[\d;]*q"1;1;\d+;13\D', game.output))


def test_a_second_login_takes_over_and_a_race_is_shared(database):
    code = race_with(database, "Ada")
    with serving(*SSH) as server, ssh_terminal(server, "one") as first:
        first.wait_for("q Quit")
        with ssh_terminal(server, "one", "--race", code) as second:
            first.wait_for("open in another tab or terminal")
            second.wait_for("Your name")
            second.send("Bo\r")
            second.wait_for(lambda: "Ada" in second.text and "2 players" in second.text)
            assert health_of(server)["free_places"] == 39


@pytest.mark.parametrize(("term", "sent"), [("foot", b"48;2;"), ("xterm-256color", b"48;5;")])
def test_colours_and_pictures_follow_the_visitors_terminal_and_not_the_hosts(term, sent):
    with (
        serving(*SSH, env=os.environ | {"STY": "1.pts-0", "TMUX": "1"}) as server,
        ssh_terminal(server, None, env={"TERM": term}, answers=XTERM) as game,
    ):
        game.wait_for(lambda: b"\x1bP9;1q" in game.output)
        assert set(re.findall(rb"48;[25];", game.output)) == {sent}


def test_a_window_of_no_size_gets_80_by_24():
    with serving(*SSH) as server, ssh_terminal(server, None, size=(0, 0)) as game:
        game.wait_for(lambda: "q Quit" in game.lines[23])


@pytest.mark.parametrize(
    ("start", "rest"),
    [("\x1b[<35;", "7;3M"), ("\x1b[200~f", "3m\x1b[201~")],
)
def test_input_that_is_cut_keeps_its_game_awake_and_is_not_played(start, rest):
    with (
        serving(*SSH, command=command_with("turns", RESTS_AFTER=2)) as server,
        ssh_terminal(server, None, "--ascii") as game,
    ):
        game.wait_for("q Quit")
        game.send(start)
        time.sleep(3.5)
        assert games_of(server)
        fcntl.ioctl(game.fd, termios.TIOCSWINSZ, struct.pack("HHHH", 24, 80, 80 * 7, 24 * 13))
        game.send(rest)
        time.sleep(0.6)
        game.send("g0f")
        game.wait_for(lambda: re.search(r"F +#", game.text))
        assert game.text.count("#") == 80


def test_three_megabytes_pasted_as_a_name_are_refused():
    with serving(*SSH) as server, ssh_terminal(server, None) as game:
        game.wait_for("q Quit")
        game.send("c")
        game.wait_for("Your name")
        game.paste("3q" * 1_500_000)
        game.send("\r")
        game.wait_for("A name has at most 24")


def test_a_paste_that_begins_in_the_line_is_not_played_after_it():
    with serving(*SSH, "--max-players", "1") as server, ssh_terminal(server, "one") as first:
        first.wait_for("q Quit")
        first.send("3 ")  # A running clock keeps its place.
        first.wait_for(lambda: "Open any" not in first.text)
        with ssh_terminal(server, "two", "--ascii") as second:
            second.wait_for("q leaves")
            second.send("\x1b[200~ff")
            first.send("q")
            second.wait_for("q Quit")
            second.send("3\x1b[201~g0f")
            second.wait_for(lambda: re.search(r"F +#", second.text))
            assert second.text.count("#") == 80


def test_stopping_the_server_puts_back_the_terminal_of_a_visitor_who_lags():
    with serving(*SSH) as server, ssh_terminal(server, "one") as game:
        game.wait_for("q Quit")
        game.process.send_signal(signal.SIGSTOP)
        [played] = games_of(server)
        server.terminate()
        psutil.wait_procs([played], timeout=20)
        time.sleep(0.5)  # long enough for a server that does not wait to hang up
        game.process.send_signal(signal.SIGCONT)
        assert (game.wait_for_exit(), game.modes_left_on, server.wait(20)) == (0, set(), 0)


async def test_a_slow_reader_who_logs_in_again_has_not_crashed():
    with serving(*SSH, stderr=subprocess.PIPE) as server:
        key = asyncssh.generate_private_key("ssh-ed25519")
        options = {"known_hosts": None, "config": None, "agent_path": None, "client_keys": [key]}
        async with AsyncExitStack() as stack:

            async def log_in():
                connecting = asyncssh.connect("127.0.0.1", int(server.ssh_port), **options)
                connection = await stack.enter_async_context(connecting)
                return await connection.create_process(
                    term_type="foot", term_size=(400, 150), window=1024, encoding=None
                )

            first = await log_in()
            await first.stdout.read(1)
            [game] = games_of(server)
            first.stdin.write(b"3 " + b"??" * 200)
            await until(lambda: game.cpu_percent(0.5) == 0)  # it is blocked in a write
            await log_in()
            log = await asyncio.to_thread(lambda: next(x for x in server.stderr if "left" in x))
        assert log.endswith("replaced, saved\n")


def test_it_offers_the_game_and_nothing_else(tmp_path):
    def run(*arguments, program="ssh"):
        command = [*ssh_command(server, "one", program), *arguments]
        return subprocess.run(command, capture_output=True, text=True, input="", timeout=20)

    with serving(*SSH) as server, socket.create_server(("127.0.0.1", 0)) as own:
        for words in ("touch made", "--board /etc/passwd", "--player Ada", "serve", "'"):
            refused = run("-tt", "127.0.0.1", "--", words)
            assert (refused.returncode, "runs the game alone" in refused.stderr) == (2, True)
        assert "needs a terminal" in run("127.0.0.1").stderr
        assert run("127.0.0.1", program="sftp").returncode != 0
        assert run("-W", f"127.0.0.1:{own.getsockname()[1]}", "127.0.0.1").returncode == 255
        backward = ("-NR", f"{free_port()}:127.0.0.1:1", "-oExitOnForwardFailure=yes")
        assert run(*backward, "127.0.0.1").returncode == 255
        assert (games_of(server), (tmp_path / "made").exists()) == ([], False)


def test_logins_that_never_finish_are_limited_in_number_and_in_time():
    command = command_with("ssh", LOGIN_SECONDS=1.5, MOST_LOGINS_FROM_ONE=2)
    with serving(*SSH, command=command) as server, ExitStack() as stack:
        address = ("127.0.0.1", int(server.ssh_port))
        lines = [stack.enter_context(socket.create_connection(address, 20)) for _ in range(3)]
        heard = [line.makefile("rb").read() for line in lines]  # until the server hangs up
        assert [each.startswith(b"SSH-") for each in heard] == [True, True, False]


def test_the_host_key_is_made_once():
    keys = []
    for _ in range(2):
        with serving(*SSH):
            keys.append((data_folder() / "ssh_host_key").read_text())
    assert keys[0] == keys[1]


@pytest.mark.parametrize(
    ("setup", "option", "words"),
    [
        ("sys.modules['asyncssh'] = None", "--ssh-port=0", ".[ssh]"),
        ("0", "--auth-header=a b", "name"),
    ],
)
def test_what_is_missing_or_wrong_is_named(setup, option, words):
    program = f"import sys; {setup}; from minesweeper_textual.cli import main; sys.exit(main())"
    outcome = subprocess.run([sys.executable, "-c", program, "serve", option], capture_output=True)
    assert (outcome.returncode, words.encode() in outcome.stderr) == (2, True)


@pytest.mark.parametrize("is_cut", [True, False], ids=["cut", "server stopped"])
def test_the_time_away_counts_only_if_the_board_stayed_in_sight(database, is_cut):
    with serving("--ssh-port", "0") as server, ssh_terminal(server, "key", "--ascii") as game:
        game.wait_for_board()
        game.open_by_mouse(4, 4)
        if is_cut:
            game.send("\r~.")
            game.wait_for_exit()
            wait_until(lambda: not games_of(server))
        else:
            server.terminate()
            game.wait_for("The server has stopped")
    [data] = database.read(lambda session: session.scalars(select(SavedGame.data)).all())
    assert bool(decode_record(data).left_in_sight_at) == is_cut
