"""The server's log: one line on standard error for each arrival, departure and fault."""

import logging

from minesweeper_textual.language.faults import describe_error
from minesweeper_textual.storage.errors import StorageError

log = logging.getLogger("minesweeper")


class _OneLine(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        """Only an error's kind, since a library's own words may quote a request's cookie."""
        error = record.exc_info and record.exc_info[1]
        cause = f": {type(error).__name__}" if error else ""
        message = (record.getMessage().splitlines() or [""])[0]
        return f"{self.formatTime(record, '%Y-%m-%d %H:%M:%S')} {record.levelname} {message}{cause}"


def log_to_standard_error() -> None:
    (handler := logging.StreamHandler()).setFormatter(_OneLine())
    logging.basicConfig(handlers=[handler], level=logging.WARNING)
    log.setLevel(logging.INFO)


class DatabaseWatch:
    """Logs a fault when it begins and when it ends, however often it is met."""

    def __init__(self) -> None:
        self._fault: object = None

    def note(self, error: StorageError | None) -> None:
        before, self._fault = self._fault, error and error.fault
        if error and error.fault != before:
            log.error("database: %s", describe_error(error, for_visitor=True))
        elif before and not error:
            log.info("database: answering again")
