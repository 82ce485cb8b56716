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
from minesweeper_textual.play.announce import figures, standing_of_win
from minesweeper_textual.play.boards import BoardRequest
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
        self._last_command = ""
        self._commands: dict[str, Callable[[], None]] = {
            "n": self._new_game,
            "r": self._retry,
            "p": self._pause,
            "i": self._hint,
            "?": lambda: click.echo(_HELP),
        }

    def run(self) -> None:
        for name in ("SIGTERM", "SIGHUP"):
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            click.echo(_HELP)
            self._session.keeper.flush(_SECONDS_TO_FIND_PROBLEMS)
            if problem := self._session.keeper.problem:
                click.echo(problem)
            self._introduce()
            for line in _input_lines():
                try:
                    if not self._obey(line):
                        break
                except InputError as error:
                    click.echo(str(error))

    def _obey(self, line: str) -> bool:
        """Returns False to quit."""
        if len(line) > _MAX_LINE:
            raise InputError(f"That line is too long: the limit is {_MAX_LINE} characters.")
        if not (words := line.replace(",", " ").split()):
            raise InputError("The line is empty. Type ? for the commands.")
        command = _WORDS.get(words[0].lower(), words[0].lower())
        if command in _MOVES:
            self._move(_MOVES[command], self._cell(command, words[1:]))
        elif command != "q" and command not in self._commands:
            raise InputError(f"Unknown command {excerpt(words[0])}. Type ? for the commands.")
        elif len(words) > 1:
            raise InputError(f"The command {command} takes nothing after it.")
        elif command != "q":
            self._commands[command]()
        self._last_command = command
        return command != "q"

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
        changed = self._session.play(action, cell)
        self._last_cell = cell
        click.echo(drawing(game.board))
        if game.board.is_over:
            self._announce_the_end()
        else:
            left = f"{count(game.board.mines_left, 'mine')} left."
            click.echo(left if changed else f"That changed nothing. {left}")

    def _announce_the_end(self) -> None:
        game, keeper = self._session.game, self._session.keeper
        keeper.flush(_SECONDS_TO_RECORD)
        if game.board.status is Status.WON:
            click.echo(f"You won in {seconds(game.time_ms())}. {standing_of_win(game)}".strip())
        else:
            safe = game.loss.safe_cell
            where = "" if safe is None else f" Safe was {cell_name(game.board.size, safe)}."
            click.echo(f"You lost. {game.loss}{where}")
        click.echo(", ".join(figures(game.statistics)))
        if keeper.problem:
            click.echo(keeper.problem)

    def _introduce(self) -> None:
        session, game = self._session, self._session.game
        record, self._explained_mines = game.record, set()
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
        self._session.new_game(self._repeat)
        self._introduce()

    def _retry(self) -> None:
        self._session.retry()
        self._introduce()

    def _pause(self) -> None:
        game = self._session.game
        if game.is_running:
            self._session.pause()
            click.echo(f"Paused at {seconds(game.time_ms())}. p continues.")
        else:
            game.resume()
            click.echo(drawing(game.board))

    def _hint(self) -> None:
        game = self._session.game
        if not game.is_under_way:
            raise InputError("A hint needs a game that is under way.")
        if not game.practice_reason and self._last_command != "i":
            click.echo("A hint makes this game practice, so it is not ranked. Type i again for it.")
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
