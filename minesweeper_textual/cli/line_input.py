"""Reads what is typed in line play."""

import re
import sys
import unicodedata
from codecs import iterdecode
from collections.abc import Iterator
from io import BufferedReader
from itertools import chain
from typing import cast

from minesweeper_textual.engine.errors import InputError, excerpt
from minesweeper_textual.engine.geometry import BoardSize, Cell
from minesweeper_textual.formats.files import SCRIPT_ENCODINGS, encoding_of

_MAX_LINE = 200


def input_lines() -> Iterator[str]:
    chunks = iter(cast(BufferedReader, sys.stdin.buffer).read1, b"")
    first, line = next(chunks, b""), ""
    for text in iterdecode(chain([first], chunks), encoding_of(first, SCRIPT_ENCODINGS), "replace"):
        # An endless line is never held whole. Enough of it is kept to be refused as too long.
        *ended, line = (line[: 2 * _MAX_LINE] + text).split("\n")
        yield from (each.rstrip("\r") for each in ended)
    if line:
        yield line.rstrip("\r")


def words_of(line: str) -> list[str]:
    if len(line) > _MAX_LINE:
        raise InputError("That line is too long: the limit is {most} characters.", most=_MAX_LINE)
    narrow = unicodedata.normalize("NFKC", line)  # an input method types full-width forms
    if not (words := re.sub(r"[,、]|(?<=^[ofcOFC])(?=\d)", " ", narrow).split()):
        raise InputError("The line is empty. Type ? for the commands.")
    return words


def cell_in(size: BoardSize, command: str, words: list[str]) -> Cell:
    if len(words) != 2:
        raise InputError(
            "{command} needs a row and a column, as in: {command} 3 5", command=command
        )
    return _row(size, words[0]) * size.width + _column(size, words[1])


def line_in(size: BoardSize, command: str, words: list[str]) -> int:
    """The row that follows ``row``, or else the column, counting from 0."""
    if len(words) != 1:
        raise InputError("{command} needs one number, as in: {command} 3", command=command)
    return (_row if command == "row" else _column)(size, words[0])


def _row(size: BoardSize, word: str) -> int:
    if not _is_whole(word):
        raise InputError("The row must be a whole number, not {text}.", text=excerpt(word))
    if not 1 <= int(word) <= size.height:
        raise InputError(
            "The row must be from 1 to {most}, not {text}.", most=size.height, text=excerpt(word)
        )
    return int(word) - 1


def _column(size: BoardSize, word: str) -> int:
    if not _is_whole(word):
        raise InputError("The column must be a whole number, not {text}.", text=excerpt(word))
    if not 1 <= int(word) <= size.width:
        raise InputError(
            "The column must be from 1 to {most}, not {text}.", most=size.width, text=excerpt(word)
        )
    return int(word) - 1


def _is_whole(word: str) -> bool:
    return bool(re.fullmatch(r"[+-]?\d+", word))
