"""Reads and writes people's files: bounded in size, in any usual encoding, with clear errors."""

import codecs
import errno
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from minesweeper_textual.engine.errors import InputError, hearing_remarks, remark

MAX_TEXT_BYTES = 1_000_000


@contextmanager
def naming(path: str) -> Iterator[None]:
    """Put the file's name on any error or remark about it."""

    def named(cause: InputError | str) -> InputError:
        if path == "-":
            return InputError("Standard input: {cause}", cause=cause)
        return InputError("{file}: {cause}", file=printable(path), cause=cause)

    doubts: list[InputError] = []
    try:
        with hearing_remarks(doubts.append):
            yield
    except (InputError, OSError) as error:
        raise named(_system_fault(error) if isinstance(error, OSError) else error) from None
    finally:
        for doubt in doubts:
            remark(named(doubt))


def _system_fault(error: OSError) -> InputError | str:
    """The system words these in English alone, so the common ones are ours to translate."""
    common = {
        errno.ENOENT: InputError("No such file or directory."),
        errno.EACCES: InputError("Permission denied."),
        errno.EISDIR: InputError("Is a directory."),
    }
    return common.get(error.errno or 0) or f"{error.strerror or error}."


def read_bytes(path: str, limit: int) -> bytes:
    """The contents of a file, or of standard input for ``-``. Never reads far past the limit."""
    if path == "-":
        data = sys.stdin.buffer.read(limit + 1)
    else:
        with Path(path).open("rb") as file:
            data = file.read(limit + 1)
    if len(data) > limit:
        raise InputError("The file is larger than the limit of {most:,} bytes.", most=limit)
    return data


def write_bytes(path: str, data: bytes, *, overwrite: bool) -> None:
    try:
        with Path(path).open("wb" if overwrite else "xb") as file:
            file.write(data)
    except FileExistsError:
        raise InputError("The file already exists, and was left as it is.") from None


def decode_text(data: bytes) -> str:
    """UTF-8, UTF-16 with or without its mark, or failing those the Windows code page."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif len(data) > 1 and data[:2].count(0) == 1:
        encoding = "utf-16-le" if data[0] else "utf-16-be"
    else:
        encoding = "utf-8-sig"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")
    if "\0" in text:
        raise InputError("This is not a text file.")
    return text


def printable(text: str) -> str:
    """Drop control characters, which a terminal would obey."""
    return "".join(character for character in text if character.isprintable())
