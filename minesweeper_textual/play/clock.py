"""The one clock that times moves, and the date that picks the daily board."""

import sys
import time
from datetime import UTC, date, datetime

now = time.perf_counter if sys.platform == "win32" else time.monotonic
"""Seconds from an arbitrary start. Textual stamps input with this same clock."""


def utc_today() -> date:
    return datetime.now(UTC).date()
