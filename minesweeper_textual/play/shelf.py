"""The unfinished games that are not in hand: one for each size and mode."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from minesweeper_textual.engine.geometry import BoardSize
from minesweeper_textual.engine.layout import Grade, Mode
from minesweeper_textual.engine.record import Origin, Record
from minesweeper_textual.formats.stored import UnreadableRecordError, decode_record, decode_setup
from minesweeper_textual.rules.ranking import Rules


class Slot(NamedTuple):
    """Each day's daily board, graded boards and scripts' games are kept apart from the rest."""

    size: BoardSize
    mode: Mode
    day: date | None = None
    is_scripted: bool = False
    logic: Grade | None = None

    @classmethod
    def of(cls, record: Record) -> "Slot":
        is_scripted = record.origin is Origin.SCRIPT
        return cls(record.size, record.mode, record.day, is_scripted, record.logic)


class Shelf:
    def __init__(self, saved: Iterable[tuple[str, bytes]]) -> None:
        """A damaged save is left in the database as it is."""
        self._games: dict[str, tuple[Record, bytes | None]] = {}
        """By uid, oldest first. A stored game's moves stay packed until it is taken."""
        self.unreadable: dict[str, UnreadableRecordError] = {}
        for uid, data in saved:
            try:
                self._games[uid] = decode_setup(data), data
            except UnreadableRecordError as error:
                self.unreadable[uid] = error

    def put(self, uid: str, record: Record) -> None:
        self._games[uid] = record, None

    def take(self, uid: str) -> Record | None:
        """None if there is no such game, or if its moves turn out to be damaged."""
        record, data = self._games.pop(uid, (None, None))
        try:
            return decode_record(data) if data else record
        except UnreadableRecordError as error:
            self.unreadable[uid] = error
            return None

    def ranked(self) -> list[str]:
        """The uids of the games that could still be ranked."""
        uids = []
        for uid, (record, data) in self._games.items():
            with suppress(UnreadableRecordError):
                if Rules.of(decode_record(data) if data else record).may_be_ranked:
                    uids.append(uid)
        return uids

    def answer_to(self, wanted: Record) -> str | None:
        """The uid of the game to resume when a new one like ``wanted`` is asked for."""
        fitting = (uid for uid, saved in self._beside(wanted) if _answers(saved, wanted))
        return next(reversed(list(fitting)), None)

    def displaced_by(self, new: Record) -> list[str]:
        """A new seed or layout replaces the last, but never an ordinary game."""
        return [uid for uid, saved in self._beside(new) if saved.origin is not Origin.RANDOM]

    def _beside(self, record: Record) -> list[tuple[str, Record]]:
        slot = Slot.of(record)
        return [(uid, saved) for uid, (saved, _) in self._games.items() if Slot.of(saved) == slot]


def _answers(saved: Record, wanted: Record) -> bool:
    if wanted.layout is None and wanted.seed is None:
        return True
    if saved.origin in (Origin.SCRIPT, Origin.RANDOM):  # a script must always start alike
        return False
    return saved.layout == wanted.layout if wanted.layout else saved.seed == wanted.seed
