"""Works on the database in the background, in order, and tries again until each job is done."""

from collections.abc import Callable, Hashable
from functools import partial
from queue import SimpleQueue
from threading import Condition, Event, Thread
from typing import Any, TypeVar

from minesweeper_textual.storage.errors import Fault, StorageError

T = TypeVar("T")
_Job = tuple[Callable[[], Any], Callable[[Any], object] | None]

RETRY_SECONDS = 2.0
HEARTBEAT_SECONDS = 0.7


class WriteQueue:
    """It belongs to one thread, and its news is delivered there.

    When there is some, another thread calls ``wake``, and the owner then calls ``receive_news``.
    """

    def __init__(self) -> None:
        self.error: StorageError | None = None
        """Why the last job failed, until one succeeds."""
        self.wake: Callable[[], object] = lambda: None
        self.listeners: list[Callable[[], object]] = []
        """Called after any news, which includes a change of ``error``."""
        self.heartbeats: list[Callable[[], None]] = []
        """Called regularly, on a thread that no locked database can hold up, and at closing."""
        self._jobs: dict[Hashable, _Job] = {}
        self._news: SimpleQueue[Callable[[], object]] = SimpleQueue()
        self._changed, self._closed = Condition(), Event()
        self._failures = 0
        self._hurry = self.has_started = False

    @property
    def is_empty(self) -> bool:
        return not self._jobs

    def start(self) -> None:
        """A step of its own, so that loading the database never delays the first frame."""
        with self._changed:
            for work in () if self.has_started else (self._run, self._beat):
                Thread(target=work, name="database writer", daemon=True).start()
            self.has_started = True

    def submit(
        self, job: Callable[[], T], then: Callable[[T], object] | None = None, key: Hashable = None
    ) -> None:
        """A waiting job with the same key is replaced, and its place in line is kept."""
        with self._changed:
            self._jobs[key or object()] = job, then
            self._changed.notify_all()

    def tell(self, news: Callable[[], object]) -> None:
        """From any thread, have something done on the owner's."""
        self._news.put(news)
        self.wake()

    def receive_news(self) -> None:
        while not self._news.empty():
            self._news.get()()
            for listener in list(self.listeners):
                listener()

    def flush(self, seconds: float) -> bool:
        """Wait until all is written, or a try has failed. Returns whether all was written."""
        with self._changed:
            if self._jobs and not self._closed.is_set():
                self.start()
                failures, self._hurry = self._failures, True
                self._changed.notify_all()
                self._changed.wait_for(lambda: not self._jobs or self._failures > failures, seconds)
            return not self._jobs

    def close(self, seconds: float) -> bool:
        for heartbeat in list(self.heartbeats):
            heartbeat()
        written = self.flush(seconds)
        with self._changed:
            self._closed.set()
            self._changed.notify_all()
        return written

    def _beat(self) -> None:
        while not self._closed.wait(HEARTBEAT_SECONDS):
            for heartbeat in list(self.heartbeats):
                heartbeat()

    def _run(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._jobs or self._closed.is_set())
                if self._closed.is_set():
                    return
                first, self._hurry = next(iter(self._jobs.items())), False
            self._attempt(*first)

    def _attempt(self, key: Hashable, job: _Job) -> None:
        work, then = job
        try:
            answer = work()
        except StorageError as error:
            self._report(error)
            with self._changed:
                self._failures += 1
                self._changed.notify_all()
                self._changed.wait_for(lambda: self._hurry or self._closed.is_set(), RETRY_SECONDS)
            return
        except Exception as error:  # trying again cannot help, and must not hold up later jobs
            self._report(StorageError(Fault.FAILED, detail=repr(error)))
        else:
            self._report(None)
            if then:
                self.tell(partial(then, answer))
        with self._changed:
            if self._jobs[key] is job:
                del self._jobs[key]
            self._changed.notify_all()

    def _report(self, error: StorageError | None) -> None:
        before, self.error = self.error, error
        if (before and before.fault) != (error and error.fault):
            self.tell(lambda: None)
