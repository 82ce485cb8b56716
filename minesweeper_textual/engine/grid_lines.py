"""Splits a grid's text into lines, without the fence, table rules and emoji that dress it."""

import re
from dataclasses import dataclass
from functools import cached_property

from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.geometry import MAX_SIDE

SEPARATORS = re.compile(r'[\s,;"\ufeff\u200b]+')
DELIMITER = re.compile(r"[,;\t]")
# The two invisible characters turn a digit into a keycap.
EMOJI = str.maketrans("💣🚩❓", "*F?", "\ufe0f\u20e3")

_LINE_END = re.compile(r"\r{0,3}\n|\r")
_FENCE = re.compile(r"(?m)(?:^|(?<=\r))[ \t]*(?:```+|~~~+)[\w+-]*[ \t]*(?=[\r\n]|$)")
_TABLE_RULE = re.compile(r"(?=.*-)[-+|:\s]+")
_SPOILERS = re.compile(r"\s*(?:\|\|[^|]+\|\|\s*)+")
_DECIMALS = re.compile(r'(?<![^\s,;"])(-?\d)\.0+(?![^\s,;"])')
_COMMA_DECIMALS = re.compile(r'(?<![^;\t"])(-?\d),0+(?![^;\t"])')
_MINUS_ONE = re.compile(r'(?<![^\s,;"])-1(?![^\s,;"])')


@dataclass(frozen=True)
class TextLine:
    """``number`` is for messages, ``index`` counts kept lines, and a label took up ``margin``."""

    number: int
    index: int
    text: str
    margin: int = 0

    @cached_property
    def cells(self) -> str:
        return SEPARATORS.sub("", self.text).upper()

    @cached_property
    def words(self) -> list[str]:
        return SEPARATORS.sub(" ", self.text).upper().split()

    @property
    def is_delimited(self) -> bool:
        return bool(DELIMITER.search(self.text.strip(" ,;\t")))

    def place(self, at: int) -> dict[str, object]:
        """The line and column of a character, for a message."""
        return {"line": self.number, "column": self.margin + at + 1}


def is_prose(text: str) -> bool:
    """Words are known by three different letters that stand for no cell."""
    return len(set(filter(str.isalpha, text.upper())) - set("FHUX")) >= 3


def check_width(line: TextLine, cells: int) -> None:
    if cells > MAX_SIDE:
        sizes = {"line": line.number, "cells": cells, "most": MAX_SIDE}
        raise InputError("Line {line} has {cells} cells; the limit is {most}.", **sizes)


def without_fence(text: str) -> str:
    """Blank out a code fence, so that lines keep their numbers, and drop any words after it."""
    parts = _FENCE.split(text.lstrip("\ufeff"))
    return "".join(parts[:2] if len(parts) == 3 and is_prose(parts[2]) else parts)


def lines_of(text: str) -> list[TextLine]:
    texts = dict(enumerate(_LINE_END.split(without_fence(text).translate(EMOJI)), 1))
    if _FENCE.match(text):
        del texts[1]
    has_bars = "|" in text
    for number in [at for at, each in texts.items() if has_bars and _TABLE_RULE.fullmatch(each)]:
        del texts[number]
        if not texts.get(number - 1, "").strip("| "):
            texts.pop(number - 1, None)  # A Markdown table must have a header, even an empty one.
    return [TextLine(number, at, _plain(texts[number])) for at, number in enumerate(texts)]


def _plain(text: str) -> str:
    """Turn a table's bars into commas, a spreadsheet's 1.0 or 1,0 into 1, and -1 into a mine."""
    if _SPOILERS.fullmatch(text):
        text = text.replace("|", "")
    text = re.sub(r"^(\s*)\||\|(?=\s*$)", r"\1 ", text).replace("|", ",")
    if re.search("[;\t]", text.strip(" ;\t")):
        text = _COMMA_DECIMALS.sub(r"\1", text)
    if len(SEPARATORS.sub(" ", text).split()) > 1:
        text = _DECIMALS.sub(r"\1", text)
    return _MINUS_ONE.sub("*", text)
