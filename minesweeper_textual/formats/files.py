"""Reads and writes people's files: bounded in size, in any usual encoding, with clear errors."""

import errno
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from minesweeper_textual.engine.errors import InputError, hearing_remarks, remark

MAX_TEXT_BYTES = 1_000_000

# Each kind of input may be in UTF-8 or in one of its encodings. In doubt, the last one is used.
FILE_ENCODINGS = ("utf-16", "utf-16-le", "utf-16-be", "cp1252")
SCRIPT_ENCODINGS = ("utf-16", "utf-16-le", "utf-16-be", "utf-8-sig")
NAME_ENCODINGS = ("latin-1", "gb18030")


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
    """The system's messages are always English, so we translate the common ones."""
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
        raise too_large(limit)
    return data


def too_large(limit: int) -> InputError:
    return InputError("The file is larger than the limit of {most:,} bytes.", most=limit)


def write_bytes(path: str, data: bytes, *, overwrite: bool) -> None:
    try:
        with Path(path).open("wb" if overwrite else "xb") as file:
            file.write(data)
    except FileExistsError:
        raise InputError("The file already exists, and was left as it is.") from None


def encoding_of(data: bytes, encodings: tuple[str, ...]) -> str:
    """Plain UTF-8 does not load chardet, which would delay the first frame."""
    if data.decode(errors="ignore").encode() == data and not (0 in data and "utf-16" in encodings):
        return "utf-8-sig"
    import chardet

    found = chardet.detect(data, include_encodings=encodings, no_match_encoding=encodings[-1])
    return found["encoding"] or encodings[-1]


def decode_text(data: bytes) -> str:
    if "\0" in (text := data.decode(encoding_of(data, FILE_ENCODINGS), "replace")):
        raise InputError("This is not a text file.")
    return text


def decode_name(data: bytes) -> str:
    return printable(data.decode(encoding_of(data, NAME_ENCODINGS), "replace")).strip()


def printable(text: str) -> str:
    """Drop control characters, which a terminal would obey."""
    return "".join(character for character in text if character.isprintable())
