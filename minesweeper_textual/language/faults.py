"""Sentences for what went wrong."""

from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.language.translation import gettext_noop, sentences, tr
from minesweeper_textual.storage.errors import Fault, StorageError

_STORAGE_FAULTS = {
    Fault.LOCKED: gettext_noop("{database} is locked by another program{detail}."),
    Fault.IN_USE: gettext_noop(
        "{database} is open in a game or a server. Close that first{detail}."
    ),
    Fault.UNREACHABLE: gettext_noop("{database} cannot be reached{detail}."),
    Fault.READ_ONLY: gettext_noop("{database} is read-only{detail}."),
    Fault.DISK_FULL: gettext_noop("{database} cannot grow, because the disk is full{detail}."),
    Fault.DISK_FAILING: gettext_noop(
        "{database} cannot be written, because the disk is full or failing{detail}."
    ),
    Fault.CANNOT_OPEN: gettext_noop("{database} cannot be opened{detail}."),
    Fault.REMOVED: gettext_noop("{database} was deleted or replaced while in use{detail}."),
    Fault.NOT_UNICODE: gettext_noop(
        "{database} cannot hold that text, because its encoding is not UTF-8{detail}."
    ),
    Fault.DAMAGED: gettext_noop("{database} is damaged, or is not a database{detail}."),
    Fault.FOREIGN: gettext_noop("{database} belongs to another program{detail}."),
    Fault.NEWER: gettext_noop("{database} was written by a newer release{detail}."),
    Fault.FAILED: gettext_noop("{database} failed{detail}."),
}


def describe_error(error: Exception, *, for_visitor: bool = False) -> str:
    """A visitor learns no path or address."""
    if isinstance(error, StorageError):
        place, detail = ("", "") if for_visitor else (error.location, error.detail)
        database = tr("The database {place}", place=place) if place else tr("The database")
        aside = detail and f" ({detail})"
        return tr(_STORAGE_FAULTS[error.fault], database=database, detail=aside)
    if isinstance(error, InputError):
        values = {
            name: describe_error(value) if isinstance(value, InputError) else value
            for name, value in error.values.items()
        }
        return tr(error.sentence, **values)
    return str(error)


def not_recorded(error: StorageError | None, *, for_visitor: bool = False) -> str:
    """Why games are not being recorded, or nothing."""
    if error is None:
        return ""
    return sentences(tr("Not recorded."), describe_error(error, for_visitor=for_visitor))
