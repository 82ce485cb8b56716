"""Runs a command, and turns any error into a line or two and an exit status."""

import sys

import click

from minesweeper_textual.cli.options import choose_language, warn
from minesweeper_textual.cli.play import minesweeper
from minesweeper_textual.engine.errors import InputError, hearing_remarks
from minesweeper_textual.language.faults import describe_error
from minesweeper_textual.language.translation import tr
from minesweeper_textual.storage.errors import StorageError

_FORESEEN = (InputError, StorageError, OSError, click.Abort)


def run(arguments: list[str] | None = None) -> int:
    """Returns the exit status: 2 for bad arguments or input, 1 for any other failure.

    Click expands ``~`` and wildcards on Windows only if it is left to read the arguments.
    """
    choose_language()
    try:
        with hearing_remarks(lambda doubt: warn(describe_error(doubt))):
            return minesweeper.main(arguments, "minesweeper", standalone_mode=False) or 0
    except click.ClickException as error:
        return _fail(error, error.exit_code)
    except InputError as error:
        return _fail(error, 2)
    except Exception as error:
        if sys.flags.dev_mode and not isinstance(error, _FORESEEN):
            raise
        return _fail(error, 1)


def _fail(error: Exception, status: int) -> int:
    if not sys.stderr.isatty():
        choose_language(is_for_a_person=False)
    if isinstance(error, click.ClickException):
        message = error.format_message()
    elif isinstance(error, click.Abort):
        message = tr("Interrupted.")
    elif isinstance(error, _FORESEEN):
        message = describe_error(error)
    else:
        message = tr("Unexpected {error!r}. Set PYTHONDEVMODE=1 to see where.", error=error)
    click.echo(tr("Error: {message}", message=message), err=True)
    return status
