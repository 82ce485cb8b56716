"""Writes to the database in the background, in order, and tries again until each write lands."""

from collections.abc import Callable, Hashable
from threading import Condition, Thread

from minesweeper_textual.storage.errors import Fault, StorageError

RETRY_SECONDS = 2.0
HEARTBEAT_SECONDS = 0.7


class WriteQueue:
    def __init__(
        self,
        on_idle: Callable[[], None],
        on_status: Callable[[StorageError | None], None],
        error: StorageError | None = None,
    ) -> None:
        """Both are called on the queue's thread: one each heartbeat, one as ``error`` changes."""
        self.error = error
        """Why the last write failed, until one succeeds."""
        self._on_idle = on_idle
        self._on_status = on_status
        self._jobs: dict[Hashable, Callable[[], None]] = {}
        self._changed = Condition()
        self._failures = 0
        self._hurry = False
        self._stopped = False
        self._thread = Thread(target=self._run, name="database writer", daemon=True)

    @property
    def is_stopped(self) -> bool:
        return self._stopped

    def start(self) -> None:
        with self._changed:
            if self._thread.ident is None:
                self._thread.start()

    def stop(self) -> None:
        with self._changed:
            self._stopped = True
            self._changed.notify_all()

    def submit(self, job: Callable[[], None], key: Hashable = None) -> None:
        """A waiting job with the same key is replaced, and its place in line is kept."""
        with self._changed:
            self._jobs[key or object()] = job
            self._changed.notify_all()

    def flush(self, seconds: float) -> bool:
        """Wait until all is written, or a try has failed. Returns whether all was written."""
        self.start()
        with self._changed:
            if self._stopped:
                return not self._jobs
            failures, self._hurry = self._failures, True
            self._changed.notify_all()
            self._changed.wait_for(lambda: not self._jobs or self._failures > failures, seconds)
            return not self._jobs

    def _run(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._jobs or self._stopped, HEARTBEAT_SECONDS)
                if self._stopped:
                    return
                first = next(iter(self._jobs.items()), None)
                self._hurry = False
            if first:
                self._attempt(*first)
            else:
                self._on_idle()

    def _attempt(self, key: Hashable, job: Callable[[], None]) -> None:
        try:
            job()
        except StorageError as error:
            self._report(error)
            with self._changed:
                self._failures += 1
                self._changed.notify_all()
                self._changed.wait_for(lambda: self._hurry or self._stopped, RETRY_SECONDS)
            return
        except Exception as error:  # trying again cannot help, and must not hold up later jobs
            self._report(StorageError(Fault.FAILED, detail=repr(error)))
        else:
            self._report(None)
        with self._changed:
            if self._jobs[key] is job:
                del self._jobs[key]
            self._changed.notify_all()

    def _report(self, error: StorageError | None) -> None:
        before, self.error = self.error, error
        if (before and before.fault) != (error and error.fault):
            self._on_status(error)
