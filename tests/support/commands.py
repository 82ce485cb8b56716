"""Runs the ``minesweeper`` command."""

import io
import json
import signal
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest.mock import patch

from minesweeper_textual import cli


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


def minesweeper(*arguments, stdin=""):
    """In this process, which is quick. Standard input is not a terminal."""
    out, err = io.StringIO(), io.StringIO()
    source = io.TextIOWrapper(io.BytesIO(stdin.encode() if isinstance(stdin, str) else stdin))
    with (
        redirect_stdout(out),
        redirect_stderr(err),
        patch("sys.stdin", source),
        patch.object(signal, "signal") if arguments[:1] == ("text",) else io.StringIO(),
    ):
        status = cli.run([str(argument) for argument in arguments])
    return Outcome(status, out.getvalue(), err.getvalue())


def json_from(*arguments, stdin=""):
    outcome = minesweeper(*arguments, "--format", "json", stdin=stdin)
    assert outcome.status == 0, outcome.err
    return json.loads(outcome.out)
