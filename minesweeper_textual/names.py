"""Players' names: which are allowed, and which count as the same."""

import re
import unicodedata

from minesweeper_textual.engine.errors import InputError

MAX_NAME_LENGTH = 24
MAX_CLUB_NAME_LENGTH = 60
NO_NAME = "Anonymous"
"""For files, JSON and CSV. Screens translate it."""
RESERVED_NAMES = (NO_NAME, "匿名玩家")

GUEST_MARK = "(guest) "
"""A guest's name is stored with this before it, where cutting a long name short cannot lose it."""
RESERVED_MARKS = (GUEST_MARK, "(访客)")
_MOST_STACKED_MARKS = 4
_LETTER_JOINERS = "\u200c\u200d\u180e"  # invisible, but Persian, Mongolian and emoji need them
_TAGS = {code: 0xE0000 + code for code in range(0x20, 0x80)}
_BLACK_FLAG = "🏴"
# These are the only flags of tag characters that fonts draw. Any other tag could hide text.
_SUBDIVISION_FLAG = re.compile(
    "|".join(_BLACK_FLAG + f"gb{part}\x7f".translate(_TAGS) for part in ("eng", "sct", "wls"))
)
JOINERS = _LETTER_JOINERS + "".join(map(chr, _TAGS.values()))
"""The invisible characters that a name may need, and so that a text field must take."""
# Letters and symbols that are drawn as a space.
_BLANKS = re.compile("[\u115f\u1160\u2800\u3164\uffa0\U0001d159]")
# Unicode's default ignorable code points, which are drawn as nothing.
_INVISIBLE = re.compile(
    "[\u00ad\u034f\u061c\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f"
    "\ufe00-\ufe0f\ufeff\ufff0-\ufffc\U0001bca0-\U0001bca3\U0001d173-\U0001d17a"
    "\U000e0000-\U000e0fff]"
)


def checked_name(typed: str) -> str:
    """A name in any script, trimmed, or an error that says why it cannot be one."""
    name = _checked(typed, MAX_NAME_LENGTH)
    if name_key(name) in map(name_key, RESERVED_NAMES):
        raise InputError("That name stands for players who have given none. Choose another.")
    return name


def checked_club_name(typed: str) -> str:
    return _checked(typed, MAX_CLUB_NAME_LENGTH)


def _checked(typed: str, most: int) -> str:
    for character in _SUBDIVISION_FLAG.sub(_BLACK_FLAG, typed.strip()):
        category = unicodedata.category(character)
        if category in ("Cc", "Cf", "Cs", "Zl", "Zp") and character not in _LETTER_JOINERS:
            raise InputError("A name cannot hold the control character {text!r}.", text=character)
    name = unicodedata.normalize("NFC", " ".join(_BLANKS.sub(" ", typed).split()))
    if not name_key(name):
        raise InputError("A name cannot be empty.")
    if (length := len(_SUBDIVISION_FLAG.sub(_BLACK_FLAG, name))) > most:
        raise InputError(
            "A name has at most {most} characters, not {given}.",
            most=most,
            given=length,
        )
    kinds = "".join(unicodedata.category(each)[0] for each in _INVISIBLE.sub("", name).lstrip())
    if kinds[0] == "M" or "M" * (_MOST_STACKED_MARKS + 1) in kinds:
        raise InputError(
            "An accent needs a letter to sit on, and a letter takes at most {most}.",
            most=_MOST_STACKED_MARKS,
        )
    return name


def guest_name(name: str) -> str:
    return GUEST_MARK + name.removeprefix(GUEST_MARK)


def is_guest_name(name: str) -> bool:
    return name_key(name).startswith(tuple(map(name_key, RESERVED_MARKS)))


def name_key(name: str) -> str:
    """What is left of a name without case, width and invisible characters."""
    visible = _INVISIBLE.sub("", _BLANKS.sub(" ", name))
    return " ".join(unicodedata.normalize("NFKC", visible).casefold().split())
