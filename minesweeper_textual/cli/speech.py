"""Line play for a screen reader: it says what changed, and answers questions about the rest."""

import click

from minesweeper_textual.cli.line_input import cell_in, line_in
from minesweeper_textual.cli.line_play import LinePlay
from minesweeper_textual.club.club import Club
from minesweeper_textual.engine.board import Status
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.geometry import Cell, row_and_col
from minesweeper_textual.engine.moves import Action
from minesweeper_textual.engine.position import COVERED, FLAG, Position
from minesweeper_textual.language import labels, spoken
from minesweeper_textual.language.faults import describe_error
from minesweeper_textual.language.translation import sentences, tr, trn
from minesweeper_textual.play.game_request import GameRequest
from minesweeper_textual.play.session import Session
from minesweeper_textual.rules.ranking import Leaderboard
from minesweeper_textual.storage.errors import StorageError

_TIMES_READ_OUT = 5


class SpokenPlay(LinePlay):
    def __init__(self, session: Session, repeat: GameRequest | None) -> None:
        super().__init__(session, repeat)
        self._is_for_a_person = True  # Speech is for a listener, even when it is piped.
        self._last_asked: Cell | None = None
        self._commands |= {
            "next": self._next,
            "status": self._status,
            "board": self._board,
            "best": self._best,
        }
        self._commands_with_places |= {
            "look": self._look,
            "row": self._row,
            "col": self._column,
            "column": self._column,
        }

    def _help(self) -> None:
        super()._help()
        click.echo(
            tr(
                "Questions: look ROW COL, row N, col N, next for an unfinished number,"
                " status, board, best for the best times."
            )
        )

    def _show_board(self) -> None:
        self._last_asked = None
        size = self._session.game.board.size
        shape = tr("{height} rows of {width} columns.", **vars(size))
        click.echo(sentences(shape, self._counts()))

    def _move(self, command: str, words: list[str]) -> None:
        self._refuse_if_paused()
        super()._move(command, words)

    def _pause(self) -> None:
        if self._session.game.board.is_over:
            raise InputError("This game is over. Type n for a new one, or q to quit.")
        super()._pause()

    def _refuse_if_paused(self) -> None:
        """Or the board could be studied with the clock stopped."""
        if self._session.game.is_paused:
            raise InputError("The game is paused. Type p to continue it.")

    def _show_move(self, action: Action, cell: Cell, changed: list[Cell]) -> None:
        board = self._session.game.board
        position = board.position
        if board.exploded:
            place = row_and_col(board.size, board.exploded[0])
            click.echo(tr("Row {row}, column {col} is a mine.", **place))
        elif not changed:
            click.echo(sentences(tr("That changed nothing."), spoken.cell_sentence(position, cell)))
        elif action is Action.FLAG:
            click.echo(sentences(spoken.cell_sentence(position, cell), self._mines_left()))
        else:
            click.echo(spoken.opened(position, changed))

    def _position(self) -> Position:
        self._refuse_if_paused()
        board = self._session.game.board
        mines = board.layout.mines if board.layout and board.status is Status.LOST else frozenset()
        cells = (spoken.MINE if cell in mines else each for cell, each in enumerate(board.cells))
        return Position(board.size, bytes(cells))

    def _look(self, words: list[str]) -> None:
        position = self._position()
        self._last_asked = cell = cell_in(position.size, "look", words)
        click.echo(spoken.surroundings(position, cell))

    def _row(self, words: list[str]) -> None:
        position = self._position()
        click.echo(spoken.row_in_runs(position, line_in(position.size, "row", words)))

    def _column(self, words: list[str]) -> None:
        position = self._position()
        click.echo(spoken.column_in_runs(position, line_in(position.size, "col", words)))

    def _next(self) -> None:
        position = self._position()
        if not (numbers := position.unfinished_numbers()):
            raise InputError("No number touches a covered cell that has no flag.")
        after = -1 if self._last_asked is None else self._last_asked
        self._last_asked = cell = next((each for each in numbers if each > after), numbers[0])
        click.echo(spoken.surroundings(position, cell))

    def _board(self) -> None:
        position = self._position()
        click.echo(
            "\n".join(spoken.row_in_runs(position, row) for row in range(position.size.height))
        )

    def _status(self) -> None:
        game = self._session.game
        state = {Status.WON: tr("You won."), Status.LOST: tr("You lost.")}.get(
            game.board.status, ""
        )
        time = tr("Time: {time:.1f} s.", time=game.time_ms() / 1000)
        click.echo(sentences(self._title(), state, time, self._counts()))

    def _best(self) -> None:
        leaderboard = Leaderboard.beside(self._session.game.record)
        try:
            leaders, own = Club.of(self._session.account).rankings.top_times(
                leaderboard, _TIMES_READ_OUT
            )
        except StorageError as error:
            click.echo(describe_error(error))
            return
        name = labels.leaderboard_in_line_play(leaderboard)
        if not leaders:
            click.echo(tr("No ranked wins to list on {leaderboard}.", leaderboard=name))
        for place, entry in enumerate(leaders, 1):
            click.echo(
                f"{place}. {labels.player_name(entry.player)}, {labels.seconds(entry.time_ms)}"
            )
        if own:
            click.echo(tr("Your best is {time}.", time=labels.seconds(own.time_ms)))

    def _counts(self) -> str:
        cells = self._session.game.board.cells
        covered = sum(shown >= COVERED and shown != FLAG for shown in cells)
        return sentences(
            self._mines_left(), trn("{n:,} cell covered.", "{n:,} cells covered.", covered)
        )
