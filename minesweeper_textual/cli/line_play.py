"""The game as a dialogue of lines, for dumb terminals and scripts."""

import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import click

from minesweeper_textual.cli.line_input import cell_in, input_lines, words_of
from minesweeper_textual.cli.output import numbered_grid
from minesweeper_textual.coach.explainer import Explainer
from minesweeper_textual.engine.board import Board, Status
from minesweeper_textual.engine.errors import InputError, excerpt
from minesweeper_textual.engine.geometry import Cell, row_and_col
from minesweeper_textual.engine.moves import Action
from minesweeper_textual.engine.position import SYMBOLS
from minesweeper_textual.language import labels, steps
from minesweeper_textual.language.faults import describe_error, not_recorded
from minesweeper_textual.language.labels import seconds
from minesweeper_textual.language.lessons import missed
from minesweeper_textual.language.notices import describe_notices
from minesweeper_textual.language.results import figures, standing_of_win
from minesweeper_textual.language.translation import gettext_noop, sentences, tr, trn
from minesweeper_textual.language.verdicts import verdict
from minesweeper_textual.play.game_request import GameRequest
from minesweeper_textual.play.live_game import Custody
from minesweeper_textual.play.session import Session
from minesweeper_textual.rules.ranking import Leaderboard

_MOVES = {"o": Action.OPEN, "f": Action.FLAG, "c": Action.CHORD}
_WORDS = {"open": "o", "flag": "f", "chord": "c", "new": "n", "quit": "q", "hint": "i", "h": "i"}
_WORDS |= {"retry": "r", "pause": "p", "help": "?"}
_HELP = gettext_noop(
    "Commands: o ROW COL opens, f ROW COL flags, c ROW COL chords, i hints, p pauses,"
    " r retries, n starts anew, q quits."
)
_SECONDS_TO_FIND_PROBLEMS = 1.0
_SECONDS_TO_RECORD = 6.0


class LinePlay:
    def __init__(self, session: Session, repeat: GameRequest | None) -> None:
        """A script passes its request as ``repeat``, so that ``n`` is predictable too."""
        self._session, self._writer = session, session.account.writer
        self._repeat = repeat
        self._is_for_a_person = repeat is None and sys.stdout.isatty()
        """Scripts read what is piped, so there a hint stays on one line."""
        self._last_cell = 0
        self._introduced = session.game
        self._warned_of = ""
        self._has_quit = False
        self._commands: dict[str, Callable[[], None]] = {
            "n": self._new_game,
            "r": self._retry,
            "p": self._pause,
            "i": self._hint,
            "q": self._quit,
            "?": self._help,
        }
        self._commands_with_places: dict[str, Callable[[list[str]], None]] = {
            command: partial(self._move, command) for command in _MOVES
        }

    def run(self) -> None:
        for name in ("SIGTERM", "SIGHUP"):
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            self._help()
            self._writer.start()
            self._session.flush(_SECONDS_TO_FIND_PROBLEMS)
            if problem := not_recorded(self._writer.error):
                click.echo(problem)
            self._introduce()
            for line in input_lines():
                try:
                    self._obey(line)
                except InputError as error:
                    click.echo(describe_error(error))
                if self._has_quit:
                    break

    def _obey(self, line: str) -> None:
        words = words_of(line)
        command = _WORDS.get(words[0].lower(), words[0].lower())
        self._writer.run_callbacks()
        if self._has_another_game() and command != "q":
            return  # the line was meant for the last one
        if command != self._warned_of:
            self._warned_of = ""
        if command in self._commands_with_places:
            self._commands_with_places[command](words[1:])
        elif command not in self._commands:
            raise InputError(
                "Unknown command {text}. Type ? for the commands.", text=excerpt(words[0])
            )
        elif len(words) > 1:
            raise InputError("The command {command} takes nothing after it.", command=command)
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
            click.echo(sentences(warning, tr("Type {command} again for it.", command=command)))
        return is_confirmed

    def _store_before_showing(self) -> None:
        """Or suspending the program now would leave another window a game that still ranks."""
        if self._repeat is None and not self._writer.error:
            self._writer.flush(_SECONDS_TO_RECORD)

    def _help(self) -> None:
        click.echo(tr(_HELP))

    def _show_board(self) -> None:
        click.echo(drawing(self._session.game.board))

    def _show_move(self, action: Action, cell: Cell, changed: list[Cell]) -> None:
        self._show_board()
        if not self._session.game.board.is_over:
            click.echo(
                sentences("" if changed else tr("That changed nothing."), self._mines_left())
            )

    def _mines_left(self) -> str:
        return trn("{n:,} mine left.", "{n:,} mines left.", self._session.game.board.mines_left)

    def _title(self) -> str:
        game = self._session.game
        record, reason = game.record, game.rules.practice_reason
        name = labels.leaderboard_in_line_play(Leaderboard.beside(record))
        title = tr(
            "{leaderboard}, {mines}.", leaderboard=name, mines=labels.mines(record.size.mines)
        )
        why = reason and labels.practice_name(reason, record)
        return sentences(title, tr("Practice ({reason}).", reason=why) if why else "")

    def _move(self, command: str, words: list[str]) -> None:
        game = self._session.game
        action, cell = _MOVES[command], cell_in(game.board.size, command, words)
        if game.board.is_over:
            raise InputError("This game is over. Type n for a new one, or q to quit.")
        if game.custody is not Custody.HELD:
            raise InputError("This game is open in another window. Type p to continue it here.")
        was_running, changed = game.is_running, self._session.play(action, cell)
        if self._has_another_game():
            return
        self._last_cell = cell
        if game.board.is_over:  # its place is told with the result
            self._session.flush(_SECONDS_TO_RECORD)
        elif not was_running:
            self._store_before_showing()
        self._show_move(action, cell, changed)
        self._show_notices()
        if game.board.is_over:
            self._announce_the_end()

    def _announce_the_end(self) -> None:
        game = self._session.game
        if game.board.status is Status.WON:
            won = tr("You won in {time}.", time=seconds(game.time_ms()))
            click.echo(sentences(won, *standing_of_win(game)))
        else:
            size, safe, where = game.board.size, game.loss.safe_cell, ""
            if safe is not None:
                where = tr("Safe was row {row}, column {col}.", **row_and_col(size, safe))
            click.echo(sentences(tr("You lost."), verdict(game.loss), where))
            if self._is_for_a_person and game.missed_pattern:
                advice = tr("minesweeper learn has its lesson.")
                click.echo(sentences(missed(game.missed_pattern), advice))
        click.echo(labels.listed(figures(game.statistics)))
        if problem := not_recorded(self._writer.error):
            click.echo(problem)

    def _introduce(self) -> None:
        game = self._session.game
        record, self._introduced = game.record, game
        click.echo(self._title())
        if game.rules.may_be_ranked:
            click.echo(
                tr("Line play cannot hide a board, so a pause or leaving makes it practice.")
            )
        self._show_notices()
        if game.is_paused:
            time = seconds(game.time_ms())
            click.echo(tr("Unfinished game, paused at {time}. p continues it.", time=time))
            return
        if record.start is not None:
            click.echo(
                tr("Start at row {row}, column {col}.", **row_and_col(record.size, record.start))
            )
        self._show_board()

    def _show_notices(self) -> None:
        notices, self._session.notices = self._session.notices, []
        if notices:
            click.echo(describe_notices(notices))

    def _new_game(self) -> None:
        if self._may_give_up("n"):
            self._session.new_game(self._repeat)
            self._introduce()

    def _retry(self) -> None:
        if self._may_give_up("r"):
            self._session.retry()
            self._introduce()

    def _may_give_up(self, command: str) -> bool:
        warning = tr("That gives up this game.")
        return not self._session.has_much_to_lose or self._is_confirmed(command, warning)

    def _quit(self) -> None:
        self._has_quit = self._may_stop_clock("q")

    def _pause(self) -> None:
        session = self._session
        if not session.game.is_running:
            session.resume()
            if session.game.custody is Custody.CLAIMING:
                session.flush(_SECONDS_TO_RECORD)
            self._store_before_showing()
            if session.game.is_running:  # perhaps as another window left it
                self._introduced = session.game
            if not self._has_another_game() and not session.game.is_paused:
                self._show_notices()
                self._show_board()
        elif self._may_stop_clock("p"):
            session.pause()
            click.echo(tr("Paused at {time}. p continues.", time=seconds(session.game.time_ms())))

    def _may_stop_clock(self, command: str) -> bool:
        warning = tr("That stops the clock with the board in sight, so this game becomes practice.")
        return not self._session.game.would_stopping_unrank or self._is_confirmed(command, warning)

    def _hint(self) -> None:
        game = self._session.game
        if not game.is_under_way:
            raise InputError("A hint needs a game that is under way.")
        warning = tr("A hint makes this game practice, so it is not ranked.")
        if game.rules.may_be_ranked and not self._is_confirmed("i", warning):
            return
        self._session.play(Action.HINT)
        self._store_before_showing()
        explanation = Explainer(game.board.position).next_move(self._last_cell)
        if self._is_for_a_person:
            click.echo("\n".join(steps.in_lines(explanation)))
        else:
            click.echo(steps.in_one_line(explanation))


def drawing(board: Board) -> str:
    """The position with row and column numbers, and after a loss the mines."""
    size = board.size
    symbols = [SYMBOLS[shown] for shown in board.cells]
    if board.status is Status.LOST and board.layout:
        for mine in board.layout.mines:
            symbols[mine] = "*"
    return numbered_grid(symbols, size.width, len(str(size.width)))
