"""Writes to the database in the background, in order, and tries again until each write lands."""

from collections.abc import Callable, Hashable
from threading import Condition, Thread

from minesweeper_textual.storage.errors import StorageError

RETRY_SECONDS = 2.0
HEARTBEAT_SECONDS = 0.7


class Writer:
    def __init__(self, on_heartbeat: Callable[[], None], on_news: Callable[[], None]) -> None:
        """Both are called on the writer's thread: one when it is idle, one as ``error`` changes."""
        self.error: StorageError | None = None
        self._on_heartbeat = on_heartbeat
        self._on_news = on_news
        self._jobs: dict[Hashable, Callable[[], None]] = {}
        self._changed = Condition()
        self._dropped: StorageError | None = None
        self._failures = 0
        self._hurry = False
        self._stopped = False
        self._thread = Thread(target=self._run, name="database writer", daemon=True)

    def start(self) -> None:
        with self._changed:
            if self._thread.ident is None:
                self._thread.start()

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

    @property
    def is_stopped(self) -> bool:
        return self._stopped

    def stop(self) -> None:
        with self._changed:
            self._stopped = True
            self._changed.notify_all()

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
                self._on_heartbeat()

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
            self._dropped = StorageError("in use", "refused a write", repr(error))
        self._report(self._dropped)
        with self._changed:
            if self._jobs[key] is job:
                del self._jobs[key]
            self._changed.notify_all()

    def _report(self, error: StorageError | None) -> None:
        changed = str(error) != str(self.error)
        self.error = error
        if changed:
            self._on_news()
