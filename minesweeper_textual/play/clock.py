"""The one clock that times moves, and the one that tells the date."""

import sys
import time
from datetime import UTC, datetime

now = time.perf_counter if sys.platform == "win32" else time.monotonic
"""Seconds from an arbitrary start. Textual stamps input with this same clock."""


def utc_now() -> datetime:
    return datetime.now(UTC)
