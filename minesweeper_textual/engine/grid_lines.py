"""Splits a grid's text into lines, without the fence, table rules and emoji that dress it."""

import re
from dataclasses import dataclass
from functools import cached_property

SEPARATORS = re.compile(r'[\s,;"\ufeff\u200b]+')
DELIMITER = re.compile(r"[,;\t]")
# The two invisible characters turn a digit into a keycap.
EMOJI = str.maketrans("💣🚩❓", "*F?", "\ufe0f\u20e3")

_LINE_END = re.compile(r"\r{0,3}\n|\r")
_FENCE = re.compile(r"(?m)(?:^|(?<=\r))[ \t]*(?:```+|~~~+)[\w+-]*[ \t]*(?=[\r\n]|$)")
_TABLE_RULE = re.compile(r"(?=.*(?:--|:-))[-+|:\s]+")
_SPOILERS = re.compile(r"\s*(?:\|\|[^|]+\|\|\s*)+")
_DECIMALS = re.compile(r'(?<![^\s,;"])(-?\d)\.0+(?![^\s,;"])')
_COMMA_DECIMALS = re.compile(r'(?<![^;\t"])(-?\d),0+(?![^;\t"])')
_MINUS_ONE = re.compile(r'(?<![^\s,;"])-1(?![^\s,;"])')
_LETTERS_OF_A_WORD = 3


@dataclass(frozen=True)
class TextLine:
    number: int
    """Its place in the text, for messages."""
    index: int
    """Its place among the lines that are kept."""
    text: str
    margin: int = 0
    """How many characters were cut from its start, with its label."""

    @cached_property
    def cells(self) -> str:
        return SEPARATORS.sub("", self.text).upper()

    @cached_property
    def words(self) -> list[str]:
        return SEPARATORS.sub(" ", self.text).upper().split()

    @property
    def is_delimited(self) -> bool:
        return bool(DELIMITER.search(self.text.strip(" ,;\t")))


def is_prose(text: str) -> bool:
    return len(set(filter(str.isalpha, text.upper())) - set("FHUX")) >= _LETTERS_OF_A_WORD


def without_fence(text: str) -> str:
    """Its lines are left blank, so that the others keep their numbers. Words after it go too."""
    parts = _FENCE.split(text.lstrip("\ufeff"))
    return "".join(parts[:2] if len(parts) == 3 and is_prose(parts[2]) else parts)


def lines_of(text: str) -> list[TextLine]:
    texts = dict(enumerate(_LINE_END.split(without_fence(text).translate(EMOJI)), 1))
    if _FENCE.match(text):
        del texts[1]
    for number in [at for at, each in texts.items() if _TABLE_RULE.fullmatch(each)] * ("|" in text):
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
