"""What can go wrong with the database."""

from enum import Enum


class Fault(Enum):
    LOCKED = "is locked by another program"
    UNREACHABLE = "cannot be reached"
    READ_ONLY = "is read-only"
    DISK_FULL = "cannot grow, because the disk is full"
    DISK_FAILING = "cannot be written, because the disk is full or failing"
    CANNOT_OPEN = "cannot be opened"
    REMOVED = "was deleted or replaced while in use"
    NOT_UNICODE = "cannot hold that text, because its encoding is not UTF-8"
    DAMAGED = "is damaged, or is not a database"
    FOREIGN = "belongs to another program"
    NEWER = "was written by a newer release"
    FAILED = "failed"


class StorageError(Exception):
    """A fault of the database. ``place`` and ``detail`` may name files and addresses."""

    def __init__(self, fault: Fault, place: str = "", detail: str = "") -> None:
        super().__init__(f"The database {place} {fault.value}{f' ({detail})' if detail else ''}.")
        self.fault = fault
        self.place = place
        self.detail = detail

    @property
    def may_soon_pass(self) -> bool:
        return self.fault in (Fault.LOCKED, Fault.UNREACHABLE, Fault.REMOVED)

    @property
    def forbids_writing(self) -> bool:
        """Whether trying again could do harm, so that the database must be left alone."""
        return self.fault in (Fault.DAMAGED, Fault.FOREIGN, Fault.NEWER)
