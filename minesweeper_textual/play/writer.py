"""Drains the outbox in the background, and tries again until the database has taken it all."""

from collections import deque
from collections.abc import Callable
from functools import partial
from queue import SimpleQueue
from threading import Condition, Event, Thread
from typing import Any, TypeVar

from minesweeper_textual.storage.errors import Fault, StorageError
from minesweeper_textual.storage.outbox import Outbox

T = TypeVar("T")
_Request = tuple[int, Callable[[], Any] | None, Callable[[Any], object] | None]

RETRY_SECONDS = 2.0
HEARTBEAT_SECONDS = 0.7


class Writer:
    """It belongs to one thread, and its callbacks are run there.

    When one is waiting, another thread calls ``wake``, and the owner then calls ``run_callbacks``.
    """

    def __init__(self, outbox: Outbox) -> None:
        self.error: StorageError | None = None
        """Why the last try failed, until one succeeds."""
        self.wake: Callable[[], object] = lambda: None
        self.listeners: list[Callable[[], object]] = []
        """Called after any news, which includes a change of ``error``."""
        self.heartbeats: list[Callable[[], None]] = []
        """Called regularly, on a thread that no locked database can hold up, and at closing."""
        self._outbox = outbox
        self._requests: deque[_Request] = deque()
        self._callbacks: SimpleQueue[Callable[[], object]] = SimpleQueue()
        self._changed, self._closed = Condition(), Event()
        self._failures = 0
        self._hurry = self.has_started = False
        self.is_idle = True

    def start(self) -> None:
        """A step of its own, so that loading the database never delays the first frame."""
        with self._changed:
            for work in () if self.has_started else (self._run, self._beat):
                Thread(target=work, name="database writer", daemon=True).start()
            self.has_started = True

    def notify(self) -> None:
        """There is more to do."""
        with self._changed:
            self.is_idle = False
            self._changed.notify_all()

    def ask(self, request: Callable[[], T], then: Callable[[T], object] | None = None) -> None:
        """Run a request after the writes sent so far. Unlike them, it ends with the process."""
        with self._changed:
            self._requests.append((self._outbox.tick(), request, then))
            self.notify()

    def tell(self, news: Callable[..., object], *args: object) -> None:
        """From any thread, have something done on the owner's."""
        self._callbacks.put(partial(news, *args))
        self.wake()

    def run_callbacks(self) -> None:
        while not self._callbacks.empty():
            self._callbacks.get()()
            for listener in list(self.listeners):
                listener()

    def flush(self, seconds: float) -> bool:
        """Wait until all is written, or a try has failed. Returns whether all was written."""
        with self._changed:
            if not (self.is_idle or self._closed.is_set()):
                self.start()
                failures, self._hurry = self._failures, True
                self._changed.notify_all()
                self._changed.wait_for(lambda: self.is_idle or self._failures > failures, seconds)
            return self.is_idle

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
                self._changed.wait_for(lambda: not self.is_idle or self._closed.is_set())
                if self._closed.is_set():
                    return
                self._hurry = False
                step = self._requests[0] if self._requests else (self._outbox.tick(), None, None)
            self._attempt(step)

    def _attempt(self, step: _Request) -> None:
        before_ns, request, then = step
        is_asked = False
        try:
            self._outbox.drain(before_ns, in_full=request is not None)
            is_asked = request is not None
            answer = request() if request else None
        except StorageError as error:
            self._report(error)
            with self._changed:
                self._failures += 1
                self._changed.notify_all()
                self._changed.wait_for(lambda: self._hurry or self._closed.is_set(), RETRY_SECONDS)
            return
        except Exception as error:  # Trying again cannot help, and must not hold up later work.
            self._report(StorageError(Fault.FAILED, detail=repr(error)))
        else:
            self._report(None)
            if then:
                self.tell(then, answer)
        with self._changed:
            if is_asked:
                self._requests.popleft()
            self.is_idle = not (self._requests or self._outbox.own_writes)
            self._changed.notify_all()

    def _report(self, error: StorageError | None) -> None:
        before, self.error = self.error, error
        if (before and before.fault) != (error and error.fault):
            self.tell(lambda: None)
