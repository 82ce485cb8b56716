"""The game as a dialogue of lines, for screen readers, dumb terminals and scripts."""

import re
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress

import click

from minesweeper_textual.analysis.statistics import seconds
from minesweeper_textual.cli.output import numbered_grid
from minesweeper_textual.engine.errors import InputError, excerpt
from minesweeper_textual.engine.game import Board, Status
from minesweeper_textual.engine.geometry import cell_name
from minesweeper_textual.engine.moves import Action
from minesweeper_textual.engine.position import SYMBOLS
from minesweeper_textual.play.announce import figures, standing_of_win, storage_problem
from minesweeper_textual.play.boards import BoardRequest
from minesweeper_textual.play.live_game import Custody
from minesweeper_textual.play.session import Session
from minesweeper_textual.solver.hints import Coach, HintKind
from minesweeper_textual.solver.phrases import count
from minesweeper_textual.storage.entries import Leaderboard

_MOVES = {"o": Action.OPEN, "f": Action.FLAG, "c": Action.CHORD}
_WORDS = {"open": "o", "flag": "f", "chord": "c", "new": "n", "quit": "q", "hint": "i", "h": "i"}
_WORDS |= {"retry": "r", "pause": "p", "help": "?"}
_HELP = (
    "Commands: o ROW COL opens, f ROW COL flags, c ROW COL chords, i hints, p pauses,"
    " r retries, n starts anew, q quits."
)
_STOPPED_CLOCK = "the clock stops with the board in sight, so this game becomes practice."
_MAX_LINE = 200
_SECONDS_TO_FIND_PROBLEMS = 1.0
_SECONDS_TO_RECORD = 6.0


class LinePlay:
    def __init__(self, session: Session, repeat: BoardRequest | None) -> None:
        """A script passes its request as ``repeat``, so that ``n`` is predictable too."""
        self._session = session
        self._repeat = repeat
        self._last_cell = 0
        self._explained_mines: set[int] = set()
        self._introduced = session.game
        self._warned_of = ""
        self._has_quit = False
        self._commands: dict[str, Callable[[], None]] = {
            "n": self._new_game,
            "r": self._retry,
            "p": self._pause,
            "i": self._hint,
            "q": self._quit,
            "?": lambda: click.echo(_HELP),
        }

    def run(self) -> None:
        for name in ("SIGTERM", "SIGHUP"):
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            click.echo(_HELP)
            self._session.flush(_SECONDS_TO_FIND_PROBLEMS)
            if problem := storage_problem(self._session):
                click.echo(problem)
            self._introduce()
            for line in _input_lines():
                try:
                    self._obey(line)
                except InputError as error:
                    click.echo(str(error))
                if self._has_quit:
                    break

    def _obey(self, line: str) -> None:
        if len(line) > _MAX_LINE:
            raise InputError(f"That line is too long: the limit is {_MAX_LINE} characters.")
        if not (words := line.replace(",", " ").split()):
            raise InputError("The line is empty. Type ? for the commands.")
        command = _WORDS.get(words[0].lower(), words[0].lower())
        self._session.receive_news()
        if self._has_another_game() and command != "q":
            return  # the line was meant for the last one
        if command != self._warned_of:
            self._warned_of = ""
        if command in _MOVES:
            self._move(_MOVES[command], self._cell(command, words[1:]))
        elif command not in self._commands:
            raise InputError(f"Unknown command {excerpt(words[0])}. Type ? for the commands.")
        elif len(words) > 1:
            raise InputError(f"The command {command} takes nothing after it.")
        else:
            self._commands[command]()

    def _has_another_game(self) -> bool:
        """Introduce the game in hand if it has changed unasked, as another window can make it."""
        if has_changed := self._session.game is not self._introduced:
            self._introduce()
        return has_changed

    def _is_confirmed(self, command: str, warning: str) -> bool:
        """Warn the first time. The same command straight afterwards goes ahead."""
        is_confirmed, self._warned_of = self._warned_of == command, ""
        if not is_confirmed:
            self._warned_of = command
            click.echo(f"{warning} Type {command} again for it.")
        return is_confirmed

    def _cell(self, command: str, words: list[str]) -> int:
        if len(words) != 2:
            raise InputError(f"{command} needs a row and a column, as in: {command} 3 5")
        size = self._session.game.board.size
        for name, word, limit in zip(
            ("row", "column"), words, (size.height, size.width), strict=True
        ):
            if not re.fullmatch(r"[+-]?\d+", word):
                raise InputError(f"The {name} must be a whole number, not {excerpt(word)}.")
            if not 1 <= int(word) <= limit:
                raise InputError(f"The {name} must be from 1 to {limit}, not {excerpt(word)}.")
        return (int(words[0]) - 1) * size.width + int(words[1]) - 1

    def _move(self, action: Action, cell: int) -> None:
        game = self._session.game
        if game.board.is_over:
            raise InputError("This game is over. Type n for a new one, or q to quit.")
        if game.custody is not Custody.HELD:
            raise InputError("This game is open in another window. Type p to continue it here.")
        changed = self._session.play(action, cell)
        if self._has_another_game():
            return
        self._last_cell = cell
        if game.board.is_over:  # or killing the program could take back a loss that was seen
            self._session.flush(_SECONDS_TO_RECORD)
        click.echo(drawing(game.board))
        if game.board.is_over:
            self._announce_the_end()
        else:
            left = f"{count(game.board.mines_left, 'mine')} left."
            click.echo(left if changed else f"That changed nothing. {left}")

    def _announce_the_end(self) -> None:
        game = self._session.game
        if game.board.status is Status.WON:
            click.echo(f"You won in {seconds(game.time_ms())}. {standing_of_win(game)}".strip())
        else:
            safe = game.loss.safe_cell
            where = "" if safe is None else f" Safe was {cell_name(game.board.size, safe)}."
            click.echo(f"You lost. {game.loss}{where}")
        click.echo(", ".join(figures(game.statistics)))
        if problem := storage_problem(self._session):
            click.echo(problem)

    def _introduce(self) -> None:
        session, game = self._session, self._session.game
        record, self._explained_mines, self._introduced = game.record, set(), game
        practice = f" Practice ({game.practice_reason})." if game.practice_reason else ""
        click.echo(f"{Leaderboard.of(record)}, {count(record.size.mines, 'mine')}.{practice}")
        if session.notice:
            click.echo(session.notice)
        if game.is_paused:
            click.echo(f"Unfinished game, paused at {seconds(game.time_ms())}. p continues it.")
            return
        if record.start is not None:
            click.echo(f"Start at {cell_name(record.size, record.start)}.")
        click.echo(drawing(game.board))

    def _new_game(self) -> None:
        if self._may_give_up("n"):
            self._session.new_game(self._repeat)
            self._introduce()

    def _retry(self) -> None:
        if self._may_give_up("r"):
            self._session.retry()
            self._introduce()

    def _may_give_up(self, command: str) -> bool:
        warning = "That gives up this game."
        return not self._session.has_much_to_lose or self._is_confirmed(command, warning)

    def _quit(self) -> None:
        self._has_quit = self._may_stop_clock("q", f"If you quit, {_STOPPED_CLOCK}")

    def _pause(self) -> None:
        session = self._session
        if not session.game.is_running:
            session.resume()
            if session.game.custody is Custody.CLAIMING:
                session.flush(_SECONDS_TO_RECORD)
            if session.game.is_running:  # perhaps as another window left it
                self._introduced = session.game
            if not self._has_another_game() and not session.game.is_paused:
                click.echo(drawing(session.game.board))
        elif self._may_stop_clock("p", f"In a pause, {_STOPPED_CLOCK}"):
            session.pause()
            click.echo(f"Paused at {seconds(session.game.time_ms())}. p continues.")

    def _may_stop_clock(self, command: str, warning: str) -> bool:
        game = self._session.game
        is_free = not game.is_running or bool(game.practice_reason)
        return is_free or self._is_confirmed(command, warning)

    def _hint(self) -> None:
        game = self._session.game
        if not game.is_under_way:
            raise InputError("A hint needs a game that is under way.")
        warning = "A hint makes this game practice, so it is not ranked."
        if not game.practice_reason and not self._is_confirmed("i", warning):
            return
        self._session.play(Action.HINT)
        position = game.board.position
        hint = Coach(position, self._explained_mines).hint(self._last_cell)
        if hint.kind is HintKind.MINE:
            self._explained_mines.add(hint.cell)
        click.echo(hint.without_marks(position))


def drawing(board: Board) -> str:
    """The position with row and column numbers, and after a loss the mines."""
    size = board.size
    symbols = [SYMBOLS[shown] for shown in board.cells]
    if board.status is Status.LOST and board.layout:
        for mine in board.layout.mines:
            symbols[mine] = "*"
    return numbered_grid(symbols, size.width, len(str(size.width)))


def _input_lines() -> Iterator[str]:
    """Dropping zero bytes and byte-order marks lets a script be saved as UTF-16 too."""
    stream = sys.stdin.buffer
    while raw := stream.readline(4 * _MAX_LINE):
        rest = raw
        while rest and not rest.endswith(b"\n"):  # an endless line is never held whole
            rest = stream.readline(1 << 16)
        raw = raw.replace(b"\0", b"").lstrip(b"\xff\xfe")
        if raw:
            yield raw.decode("utf-8-sig", errors="replace").rstrip("\r\n")
