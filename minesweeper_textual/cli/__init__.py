"""The ``minesweeper`` command. Each command imports what it needs only when it runs."""

import io
import sys
from typing import NoReturn

import click

from minesweeper_textual.cli.games import export, history, import_, review, scores
from minesweeper_textual.cli.play import minesweeper, serve, text
from minesweeper_textual.cli.solving import autoplay, generate, solve
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.storage.errors import StorageError

for _command in (text, scores, history, serve, solve, generate, autoplay, review, import_, export):
    minesweeper.add_command(_command)


def main() -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    sys.exit(run(sys.argv[1:]))


def run(arguments: list[str]) -> int:
    """Returns the exit status: 2 for bad arguments or input, 1 for any other failure."""
    try:
        return minesweeper.main(arguments, "minesweeper", standalone_mode=False) or 0
    except click.ClickException as error:
        return _fail(error.format_message(), error.exit_code)
    except InputError as error:
        return _fail(str(error), 2)
    except (StorageError, OSError) as error:
        return _fail(str(error), 1)
    except click.Abort:
        return _fail("Interrupted.", 1)
    except Exception as error:
        if sys.flags.dev_mode:
            raise
        return _fail(f"Unexpected {error!r}. Set PYTHONDEVMODE=1 to see where.", 1)


def _fail(message: str, status: int) -> int:
    click.echo(f"Error: {message}", err=True)
    return status
