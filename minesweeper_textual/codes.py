"""Short things that people read aloud and type: invitations, race and link codes, and dates."""

import re
import secrets
import unicodedata
from contextlib import suppress
from datetime import date

from minesweeper_textual.engine.errors import InputError, excerpt
from minesweeper_textual.rules.seasons import Month

_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # with no vowels, a code spells no word
_RACE_CODE_LENGTH, LINK_CODE_LENGTH, INVITATION_LENGTH = 5, 8, 10


def new_race_code() -> str:
    return _random_letters(_RACE_CODE_LENGTH)


def new_link_code() -> str:
    return _random_letters(LINK_CODE_LENGTH)


def new_invitation() -> str:
    return _random_letters(INVITATION_LENGTH)


def door_code(typed: str) -> str:
    """An invitation or a link code, from a code in any case or width, or from a link with one."""
    in_link = re.search(r"[?&]invite=([^&#]*)", typed)
    code = _plain(in_link[1] if in_link else typed)
    if code and len(code) not in (LINK_CODE_LENGTH, INVITATION_LENGTH):
        raise InputError(
            "{text} is not a code. An invitation has {long} letters, and a link code {short}.",
            text=excerpt(code, 20),
            long=INVITATION_LENGTH,
            short=LINK_CODE_LENGTH,
        )
    return _letters(code, len(code) or INVITATION_LENGTH)


def looks_like_a_code(typed: str) -> bool:
    """It may have one slip in it. No name has so few vowels."""
    text = _plain(typed)
    letters = sum(each in _LETTERS for each in text)
    return letters >= max(LINK_CODE_LENGTH, len(text) - 1)


def race_code(typed: str) -> str:
    """From a code in any case or width, or from a race's link."""
    in_link = re.search(r"/race/([^/?#]*)", typed)
    return _letters(in_link[1] if in_link else typed, _RACE_CODE_LENGTH)


def link_code(typed: str) -> str:
    return _letters(typed, LINK_CODE_LENGTH)


def typed_day(text: str) -> date:
    with suppress(ValueError):
        if parts := re.fullmatch(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)", text.strip()):
            return date(*map(int, parts.groups()))
    raise InputError("{text} is not a date. Write it as YYYY-MM-DD.", text=excerpt(text))


def typed_month(text: str) -> Month:
    with suppress(InputError):
        return Month.of(typed_day(f"{text.strip()}-1"))
    raise InputError("{text} is not a month. Write it as YYYY-MM.", text=excerpt(text))


def _random_letters(length: int) -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(length))


def _plain(typed: str) -> str:
    return re.sub(r"[\s-]", "", unicodedata.normalize("NFKC", typed)).upper()


def _letters(typed: str, length: int) -> str:
    code = _plain(typed)
    if not code:
        raise InputError("Type the code first. It has {count} letters.", count=length)
    if not re.fullmatch(f"[A-Z]{{{length}}}", code):
        raise InputError(
            "{text} is not a code, which has {count} letters.",
            text=excerpt(typed.strip(), 20),
            count=length,
        )
    return code
