"""Things outside the project that some tests need."""

import os
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
COMMAND = [sys.executable, "-m", "minesweeper_textual"]

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs a pty or POSIX signals")


def require(found, reason):
    """Skip the test without it, except under ``.ci/run``, where that is a failure."""
    if not found:
        (pytest.fail if os.environ.get("TEST_REQUIRE_SERVICES") else pytest.skip)(reason)
    return found
