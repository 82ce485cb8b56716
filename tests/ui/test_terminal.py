"""The real program in a real pty."""

import os
import re
import shlex
import shutil
import signal
from pathlib import Path

import pytest
from rich.color import ColorSystem

from minesweeper_textual.engine.layout import Mode
from minesweeper_textual.formats.stored import decode_record
from minesweeper_textual.play.account import Account
from minesweeper_textual.play.game_request import GameRequest
from minesweeper_textual.play.session import Session
from minesweeper_textual.rules.ranking import PracticeReason
from minesweeper_textual.solver.generator import lay_mines
from minesweeper_textual.storage.sqlite_file import data_folder
from minesweeper_textual.ui.terminal.variables import colour_system
from tests.support.commands import json_from
from tests.support.games import EXPERT, SMALL, log_in_as, winning_clicks
from tests.support.races import race_with
from tests.support.services import COMMAND, posix_only
from tests.support.sessions import begin, loses_hold
from tests.support.terminal import Terminal

pytestmark = [posix_only, pytest.mark.slow]


@pytest.mark.parametrize("device", ["mouse", "keyboard"])
def test_a_win_is_on_the_leaderboard_after_a_restart(device):
    with Terminal("--ascii", "--mode", "no-guess", "--player", "Ada") as game:
        game.wait_for_board()
        open_cell = game.open_by_mouse if device == "mouse" else game.open_by_keys
        while "You won" not in game.text:
            open_cell(*game.best_move(mines=10))
        game.wait_for("Your first win")
        seconds = re.search(r"\| (\d+\.\d{3}) +\|", game.text)[1]
        game.send("q")
        assert game.wait_for_exit() == 0
        assert game.output.isascii()
    with Terminal() as game:
        game.wait_for("Records")
        game.click(*game.find("Records"))
        game.wait_for(lambda: re.search(rf"1 +Ada +{seconds} ", game.text) and "Gap" in game.text)
    assert [each["input"] for each in json_from("scores")] == [device]


@pytest.mark.parametrize("ending", ["q", "SIGTERM", "SIGHUP", "SIGKILL", "closed terminal"])
def test_an_unfinished_game_comes_back_paused(ending):
    Path("small.txt").write_text(str(SMALL))
    with Terminal("--ascii", "--board", "small.txt") as game:
        game.wait_for_board()
        game.open_by_mouse(0, 0)
        game.click(*game.point_of(3, 1), button=2)
        game.wait_for(lambda: "#F###" in game.grid)
        if ending == "SIGKILL":
            game.wait_for(lambda: re.search(r"\b0:(?!0[01])\d\d[ |]*$", game.text, re.MULTILINE))
        if ending == "q":
            game.send("q")
        elif ending == "closed terminal":
            game.hang_up()
        else:
            game.process.send_signal(getattr(signal, ending))
        status = game.process.wait(10) if ending == "closed terminal" else game.wait_for_exit()
        assert status == (-9 if ending == "SIGKILL" else 0)
    with Terminal("--ascii") as again:
        again.wait_for("Paused")
        assert "#" not in again.text
        assert ending != "SIGKILL" or "0:00" not in again.text
        again.send("p")
        again.wait_for(lambda: "#F###" in again.text.replace(" ", ""))


def test_clicks_sent_all_at_once_are_all_taken_in_order():
    layout = lay_mines(EXPERT, Mode.OPENING, 93, 1)
    Path("expert.txt").write_text(str(layout))
    cells = winning_clicks(layout, 93)
    with Terminal("--ascii", "--board", "expert.txt") as game:
        game.wait_for_board()
        for cell in cells:
            game.click(*game.point_of(*divmod(cell, 30)))
            game.read(0)
        game.send("q")
        game.wait_for_exit()
    review = json_from("review", 1)
    assert (review["result"], review["left"]) == ("won", len(cells))


def test_reports_that_textual_cannot_read_do_no_harm():
    with Terminal("--ascii") as game:
        game.wait_for_board()
        x, y = game.point_of(0, 0)
        noise = b"\x1b[MC\x80%\xe9 \x1b[48;24;80;0;0t\x1b[<35;9;9M\x1b[?2048;2$y".replace(b" ", b"")
        os.write(game.fd, noise)
        game.click(x, y, button=128)
        game.send("\x1b[57441;2ug0f")
        game.wait_for(lambda: game.grid.replace("#", "").strip() == "F")
        game.send("q")
        assert (game.wait_for_exit(), game.modes_left_on) == (0, set())


def test_a_crash_saves_the_game_and_puts_the_terminal_back():
    spoilt = (
        "import minesweeper_textual.cli as cli, minesweeper_textual.ui.game.screen as game;"
        "game.GameScreen._toggle_pause = lambda self: 1 / 0; cli.main()"
    )
    with Terminal("--level", "expert", command=[COMMAND[0], "-c", spoilt]) as game:
        game.wait_for("q Quit")
        game.send(" p")
        assert (game.wait_for_exit(), game.modes_left_on) == (1, set())
        assert (b"ZeroDivisionError" in game.output, b"Traceback" in game.output) == (True, False)
    with Terminal() as again:
        again.wait_for("Paused")


def test_ctrl_z_pauses_and_fg_redraws():
    with Terminal("--norc", "-i", command=["bash"], env={"PS1": "shell> "}) as shell:
        shell.send(shlex.join([*COMMAND, "--level", "expert"]) + "\n")
        shell.wait_for("q Quit")
        shell.send(" \x1a")
        shell.wait_for("Stopped")
        assert shell.modes_left_on <= {b"2004"}  # the shell's own
        shell.send("bg; sleep 0.3; clear; fg\n")
        shell.wait_for(lambda: all(word in shell.text for word in ("Beginner", "Paused", "q Quit")))
        shell.send("pq")
        shell.wait_for("shell> ")


def test_no_color_sends_no_colour_and_still_shows_the_cursor():
    with Terminal(env={"NO_COLOR": "1"}) as game:
        game.wait_for("q Quit")
        cells = [cell for row in game.screen.buffer.values() for cell in row.values()]
        assert {(cell.fg, cell.bg) for cell in cells} == {("default", "default")}
        rows = (game.screen.buffer[y] for y, line in enumerate(game.lines) if "░" in line)
        assert sum(cell.reverse for row in rows for cell in row.values()) == 5 * 2
        game.send("m")
        game.wait_for("New game")
        x, y = game.find("New game")
        game.wait_for(lambda: game.screen.buffer[y][x].underscore)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_first_frame_waits_for_nothing_that_it_does_not_need(database, language):
    Account.at_terminal(database, None).register()
    probe = (
        "import sys, minesweeper_textual.cli as cli, minesweeper_textual.play.writer as q;"
        "q.Writer.start = lambda _: open('modules', 'w').write(' '.join(sys.modules));"
        "cli.main()"
    )
    with Terminal(
        command=[COMMAND[0], "-c", probe], env={"MINESWEEPER_LANGUAGE": language}
    ) as game:
        game.wait_for(lambda: Path("modules").exists() and "⚑" in game.text)
        game.wait_for(Path("modules").read_text)
    loaded = set(Path("modules").read_text().split())
    assert "textual" in loaded
    assert not loaded & {"sqlalchemy", "alembic", "aiohttp", "babel", "segno", "numpy"}


@pytest.mark.parametrize("command", ["p", "q"])
def test_line_play_warns_before_a_stopped_clock_makes_the_game_practice(command):
    with Terminal("text", "--level", "intermediate", size=(200, 99)) as game:
        game.send(f"o 8 8\n{command}\n")
        game.wait_for(f"becomes practice. Type {command} again")
        game.send(f"{command}\nq\n")
        game.wait_for_exit()
    with Terminal() as again:
        again.wait_for("Practice (clock stopped in line play)")


def test_line_play_at_a_terminal_is_ranked_and_asks_before_a_hint():
    with Terminal("text", "--mode", "no-guess", size=(100, 400), env={"TERM": "dumb"}) as game:
        game.wait_for("9 # #")
        game.send("o 5 5\n")
        game.wait_for("left.")
        game.send("i\n")
        game.wait_for("Type i again")
        while "You won" not in game.text:
            game.top = max(y for y, line in enumerate(game.lines) if line.startswith("  1 2 3")) + 1
            game.left, game.width, game.height = 2, 9, 9
            row, col = game.best_move(mines=10)
            game.screen.reset()
            game.send(f"o {row + 1} {col + 1}\n")
            game.wait_for(lambda: "left." in game.text or "3BV" in game.text)
        assert "Your first win on Beginner, no-guess!" in game.text


def test_a_name_given_for_a_race_does_not_become_the_logins(database):
    log_in_as(database, "Ann")
    with Terminal("--race", race_with(database), "--player", "Terry") as guest:
        guest.wait_for("● Terry")
        guest.send("q")
        assert guest.wait_for_exit() == 0
    assert Account.at_terminal(database, None).name == "Ann"


def test_line_play_has_stored_that_it_took_a_game_before_it_shows_the_board(database):
    first = begin(Session(Account.at_terminal(database, "Ada"), GameRequest()))
    first.pause()
    first.flush(5)
    with Terminal("text", "--player", "Ada") as text:
        text.wait_for("p continues")
        text.send("p\n")
        while b"# # #" not in text.output:
            text.read(1)
        text.process.send_signal(signal.SIGSTOP)
        shutil.rmtree(data_folder())  # as if it were on another machine
        loses_hold(first)
        first.resume()
        first.flush(10)
    assert first.game.rules.practice_reason is PracticeReason.STOPPED_IN_SIGHT
    first.close(5)


def test_an_empty_no_color_few_keyboard_flags_and_esc_with_a_letter():
    with Terminal(env={"NO_COLOR": ""}) as game:
        game.wait_for("q Quit")
        game.send("?")
        game.wait_for("Open every cell")
        game.send("\x1b3")
        game.wait_for(lambda: " 99 " in game.text or "Expert, " in game.text)
        game.send("\x1b[1089;5u")  # Ctrl+C on a Russian layout
        assert game.wait_for_exit() == 0
    assert (b"48;2;" in game.output, re.findall(rb"\x1b\[>(\d+)u", game.output)) == (True, [b"1"])


@pytest.mark.parametrize(
    ("variables", "system"),
    [
        *((f"TERM={name}", "TRUECOLOR") for name in ("xterm-ghostty", "foot", "foot-extra")),
        *((f"TERM={name}", "TRUECOLOR") for name in ("alacritty", "xterm-kitty", "xterm-direct")),
        ("TERM=xterm COLORTERM=24bit", "TRUECOLOR"),
        ("TERM=screen-256color TMUX=1 COLORTERM=truecolor", "TRUECOLOR"),
        ("TERM=tmux-256color", "EIGHT_BIT"),
        ("TERM=xterm-256color COLORTERM=yes", "EIGHT_BIT"),
        ("TERM=screen.xterm-256color COLORTERM=truecolor", "EIGHT_BIT"),
        ("TERM=xterm-256color STY=1 COLORTERM=truecolor", "EIGHT_BIT"),
        ("TERM=screen-256color STY=1 TMUX=1 COLORTERM=truecolor", "EIGHT_BIT"),
        ("TERM=screen STY=1 COLORTERM=truecolor", "STANDARD"),
        ("TERM=linux", "STANDARD"),
        ("", "STANDARD"),
    ],
)
def test_the_colours_that_a_terminal_has(variables, system):
    assert colour_system(dict(each.split("=") for each in variables.split())) is ColorSystem[system]


def test_gnu_screen_is_sent_no_24_bit_colour():
    with Terminal(env={"STY": "1.pts-0"}) as game:
        game.wait_for("q Quit")
    assert (b"48;5;" in game.output, b"48;2;" in game.output) == (True, False)


def test_three_megabytes_pasted_as_a_name_are_refused_and_play_nothing():
    with Terminal() as game:
        game.wait_for("q Quit")
        game.send("c")
        game.wait_for("Your name")
        game.paste("3q" * 1_500_000)
        game.send("\r")
        game.wait_for("A name has at most 24")
        game.send("\x15Ada\r")
        game.wait_for(lambda: "Ada" in [each["player"] for each in json_from("players")])


@pytest.mark.parametrize("login", ["$(tty)", "/dev/another"], ids=["by ssh", "in a multiplexer"])
def test_a_hang_up_after_logging_in_by_ssh_leaves_the_clock_running(database, login):
    shell = ["sh", "-c", f'SSH_TTY={login} exec "$@"', "sh", *COMMAND]
    with Terminal("--ascii", "--level", "expert", command=shell) as game:
        game.wait_for_board()
        game.open_by_mouse(4, 4)
        game.hang_up()
        game.process.wait(20)
    [(_, data)] = Account.at_terminal(database, None).saved_games
    assert bool(decode_record(data).left_in_sight_at) == (login == "$(tty)")


def test_a_new_data_folder_is_private():
    with Terminal("text", env={"MINESWEEPER_DATABASE_URL": ""}) as game:
        game.send("q\r")
        game.wait_for_exit()
    assert data_folder().stat().st_mode & 0o777 == 0o700
