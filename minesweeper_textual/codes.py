"""Short things that people read aloud and type: codes for races and for linking, and dates."""

import re
import secrets
import unicodedata
from contextlib import suppress
from datetime import date

from minesweeper_textual.engine.errors import InputError, excerpt

_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # with no vowels, a code spells no word
_RACE_CODE_LENGTH, _LINK_CODE_LENGTH = 5, 8


def new_race_code() -> str:
    return _random_letters(_RACE_CODE_LENGTH)


def new_link_code() -> str:
    return _random_letters(_LINK_CODE_LENGTH)


def race_code(typed: str) -> str:
    """From a code in any case or width, or from a race's link."""
    in_link = re.search(r"/race/([^/?#]*)", typed)
    return _letters(in_link[1] if in_link else typed, _RACE_CODE_LENGTH)


def link_code(typed: str) -> str:
    return _letters(typed, _LINK_CODE_LENGTH)


def typed_day(text: str) -> date:
    with suppress(ValueError):
        if parts := re.fullmatch(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)", text.strip()):
            return date(*map(int, parts.groups()))
    raise InputError("{text} is not a date. Write it as YYYY-MM-DD.", text=excerpt(text))


def _random_letters(length: int) -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(length))


def _letters(typed: str, length: int) -> str:
    code = re.sub(r"[\s-]", "", unicodedata.normalize("NFKC", typed)).upper()
    if not code:
        raise InputError("Type the code first. It has {count} letters.", count=length)
    if not re.fullmatch(f"[A-Z]{{{length}}}", code):
        raise InputError(
            "{text} is not a code, which has {count} letters.",
            text=excerpt(typed.strip(), 20),
            count=length,
        )
    return code
