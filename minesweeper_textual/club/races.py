"""Races: making and directing them, and how they stand."""

import secrets
from contextlib import suppress
from datetime import datetime

from minesweeper_textual import storage
from minesweeper_textual.club.access import Access
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.geometry import BoardSize, middle_of
from minesweeper_textual.engine.layout import Mode
from minesweeper_textual.engine.moves import Action, Move
from minesweeper_textual.engine.record import Origin, Record
from minesweeper_textual.play.game_request import GameRequest
from minesweeper_textual.play.preferences import Preferences
from minesweeper_textual.rules.address_limits import Made
from minesweeper_textual.rules.races import ListedRace, Participation, RacePlan, RaceState
from minesweeper_textual.solver.generator import lay_mines
from minesweeper_textual.storage.errors import StorageError

_DRAWS = 200


class Races(Access):
    def create(self, plan: RacePlan) -> str:
        # A race draws one too, so that a size with no such board fails now, not before a room.
        boards = [opened_board(plan.size) for _ in range(plan.rounds if plan.is_cup else 1)]
        self._account.count_against_address(Made.RACES)
        is_limited = self._account.is_visitor
        return self._account.write(storage.rounds.create_race, plan, boards, is_limited=is_limited)

    def listed(
        self,
        limit: int | None = None,
        *,
        only_open: bool = False,
        finished_since: datetime | None = None,
    ) -> list[ListedRace]:
        """Races and cups, newest first. The open ones are all that have not finished."""
        self.settle_all()
        return self._read(
            storage.race_list.listed, limit, only_open=only_open, finished_since=finished_since
        )

    def open_races(self) -> list[tuple[str, RacePlan]]:
        return self._account.read(storage.races.open_races)

    def awaiting(self) -> str | None:
        """The code of a race in which the viewer's clock is running."""
        return self._read(storage.races.awaiting, self.viewer_id)

    def state(self, code: str) -> RaceState:
        state = self._read(storage.races.state, code, self._visitor_key)
        if state.is_overdue:
            with suppress(StorageError):  # whoever next can write will end the round
                if self._viewer:
                    self._viewer.drain_outbox()
                self._write(storage.rounds.settle, code)
                return self._read(storage.races.state, code, self._visitor_key)
        return state

    def settle_all(self) -> None:
        """End each round that everyone walked away from, and each cup that has closed."""
        with suppress(StorageError):  # a read-only database can still be listed
            for code in self._read(storage.rounds.races_under_way):
                self.state(code)

    def complete_history(self, player_id: int | None) -> None:
        """Add what ended rounds still owe to one player's history, or to everyone's."""
        self.settle_all()
        with suppress(StorageError):
            for run_id in self._read(storage.rounds.owed_run_ids, player_id):
                self._write(storage.rounds.add_to_history, run_id)

    def join(self, code: str) -> None:
        self._account.wait_for_writes()  # with a leaving that is still on its way
        self._account.write(storage.races.join, code)

    def change_seat(self, code: str, seat: Participation) -> None:
        self._account.write(storage.races.change_seat, code, seat)

    def start_round(self, code: str) -> int:
        board = opened_board(self._as_maker(code).plan.size)
        return self._write(storage.rounds.start, code, board)

    def remove(self, code: str, player_id: int) -> None:
        self._as_maker(code)
        self._write(storage.races.change_seat, player_id, code, Participation.REMOVED)

    def finish(self, code: str) -> None:
        self._as_maker(code)
        self._account.drain_outbox()
        self._write(storage.rounds.finish_race, code)
        self.state(code)  # which ends a cup's rounds

    def ended_record(self, code: str, number: int, player_id: int) -> Record | None:
        return self._read(storage.rounds.ended_record, code, number, player_id)

    def _as_maker(self, code: str) -> RaceState:
        """Whoever is at a terminal has the database itself, and so counts as the host."""
        state = self.state(code)
        if self._account.is_visitor and state.maker_id != self._account.id:
            raise InputError("Only the race's maker can do that.")
        return state


def opened_board(size: BoardSize) -> Record:
    """A secret no-guess board with its middle cell opened. Its seed is not kept."""
    GameRequest(size, Mode.NO_GUESS).resolve(Preferences())
    start = middle_of(size)
    for _ in range(_DRAWS):
        layout = lay_mines(size, Mode.NO_GUESS, start, secrets.randbits(128))
        moves = (Move(Action.OPEN, start),)
        record = Record(size, Mode.NO_GUESS, Origin.RACE, layout, moves, start=start)
        if not record.replay().is_over:
            return record
    raise InputError("The first click would win a board of {size}. Use more mines.", size=size)
