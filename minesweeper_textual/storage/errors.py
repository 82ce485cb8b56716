"""What can go wrong with the database."""

from enum import Enum, auto

from minesweeper_textual.engine.errors import InputError


class Fault(Enum):
    LOCKED = auto()
    IN_USE = auto()
    UNREACHABLE = auto()
    READ_ONLY = auto()
    DISK_FULL = auto()
    DISK_FAILING = auto()
    CANNOT_OPEN = auto()
    REMOVED = auto()
    NOT_UNICODE = auto()
    DAMAGED = auto()
    FOREIGN = auto()
    NEWER = auto()
    FAILED = auto()


class StorageError(Exception):
    """A fault of the database. ``location`` and ``detail`` may name files and addresses."""

    def __init__(self, fault: Fault, location: str = "", detail: str = "") -> None:
        super().__init__(fault, location, detail)
        self.fault = fault
        self.location = location
        self.detail = detail

    @property
    def may_soon_pass(self) -> bool:
        return self.fault in (Fault.LOCKED, Fault.UNREACHABLE, Fault.REMOVED)

    @property
    def forbids_writing(self) -> bool:
        """Whether trying again could do harm, so that the database must be left alone."""
        return self.fault in (Fault.DAMAGED, Fault.FOREIGN, Fault.NEWER)


class LimitError(InputError):
    """One address has done too much of something, and may try again later."""


class NameTakenError(InputError):
    """Another player has that name."""
