"""What can go wrong with the database."""

from enum import Enum, auto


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
