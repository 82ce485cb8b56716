"""The one clock that times moves, and the date that picks the daily board."""

import sys
import time
from datetime import UTC, date, datetime

now = time.perf_counter if sys.platform == "win32" else time.monotonic
"""Seconds from an arbitrary start. Textual stamps input with this same clock."""


def utc_now() -> datetime:
    return datetime.now(UTC)


def utc_today() -> date:
    return utc_now().date()
