"""Every packet and escape code that passes between a visitor's game, the server and our page.

The game and the server exchange packets, each a kind, a length and a payload. The server and the
page exchange terminal output, and JSON lists that begin with a ``Notice``. Whatever must keep its
order among the keys or the frames travels inside them, as an escape code.
"""

import json
import re
from base64 import b64decode
from contextlib import suppress
from enum import IntEnum, StrEnum
from typing import NamedTuple

GREETING = b"__GANGLION__\n"
"""A Textual app prints this before its first packet."""
TERMINAL_DATA, METADATA, FILE_DATA = b"D", b"M", b"P"
HEADER_BYTES = 5

PAGE_PATHS = ("records", "review", "compare", "puzzles", "learn", "analyse", "clubhouse")
"""An address under one of these is a place in the game, so the server gives it the game's page."""


class Packet(StrEnum):
    """The ``type`` of a metadata packet, beside those that textual-serve knows."""

    PAGE = "page"  # Facts that the server passes on to our page.
    REST = "rest"  # The server asks. The game answers with its ``trail``, or with none to refuse.
    RESTART = "restart"  # The game asks for a new process at its ``trail``.
    CELL_SIZE = "cell"  # The ``pixels`` of one character.
    FILE = "file"  # The next ``part`` of a file, in Base64, its ``offset`` and the file's ``size``.
    GO = "go"  # The browser has gone back or forward to a ``trail`` of addresses.


class Notice(StrEnum):
    """What the server tells our page."""

    PAGE = "page"
    PONG = "pong"
    WAITING = "waiting"
    WAITING_FOR_OWN_NETWORK = "waiting_for_own_network"
    RESTING = "resting"
    LEAVING = "leaving"
    DEPARTURE = "departure"


class Departure(IntEnum):
    """The exit status of a game on our server. Any other means that it crashed or was killed."""

    NOTHING_TO_SAVE = 0
    SAVED = 10
    NOT_SAVED = 11
    KEPT = 12  # The last writes wait in the outbox.


CODES = {"picture": 7700, "stamp": 7701, "field": 7702}
"""The numbers of our own escape codes. The server writes them into the page."""

_NUMBER = r"\d{1,12}(?:\.\d{1,6})?"
_TILE = r"(-?\d{1,5}),(-?\d{1,5}),([1-9]\d?),([1-9]\d?)"
_STAMP = re.compile(rf"\x1b]{CODES['stamp']};(\d{{1,9}});({_NUMBER});({_NUMBER})(?:;{_TILE})?\x07")
_FIELD = re.compile(rf"\x1b]{CODES['field']};([\w+/=]*)\x07")
_ONLY_A_STAMP = re.compile(_STAMP.pattern.encode())
_NOT_DELIBERATE = re.compile(
    rb"\x1b(?:\[<(?:35;[\d;]+M|[\d;]+m)|\[[IO]|\[[?\d;]*[ct]|[]P_].+)", re.DOTALL
)

RESET_TERMINAL = (
    b"\x1b[?2026l\x1b[?1000l\x1b[?1003l\x1b[?1004l\x1b[?1015l\x1b[?1006l\x1b[?2004l"
    b"\x1b[?7h\x1b[0m\x1b[?1049l\x1b[?25h"
)
"""Undoes every mode that a game sets, for when its process cannot."""


class Stamp(NamedTuple):
    """Our page puts one before each input. Its times are in seconds."""

    number: int
    """The game acknowledges it after the frame that shows the input's result."""
    page_time: float
    round_trip: float
    first_tile: tuple[int, ...]
    """Where the page had the board's first cell: x, y, width and height. It may be empty."""


def packet(fields: dict[str, object]) -> bytes:
    payload = json.dumps(fields).encode()
    return METADATA + len(payload).to_bytes(4) + payload


def read_header(header: bytes) -> tuple[bytes, int]:
    """A packet's kind, and the length of its payload."""
    return header[:1], int.from_bytes(header[1:])


def read_stamp(sequence: str) -> Stamp | None:
    if not (found := _STAMP.fullmatch(sequence)):
        return None
    tile = tuple(map(int, found.groups()[3:])) if found[4] else ()
    return Stamp(int(found[1]), float(found[2]) / 1000, float(found[3]) / 1000, tile)


def read_field(sequence: str) -> str | None:
    """The whole text of the field that our page lays over one of the game's."""
    with suppress(ValueError):
        if found := _FIELD.fullmatch(sequence):
            return b64decode(found[1]).decode(errors="replace")
    return None


def acknowledgement(number: int) -> str:
    return f"\x1b]{CODES['stamp']};{number}\x07"


def picture_definition(*fields: object) -> str:
    """A picture's number, columns, rows, role and SVG. With no fields, it clears every picture."""
    return f"\x1b]{CODES['picture']};{';'.join(map(str, fields))}\x1b\\"


def is_only_a_stamp(data: bytes) -> bool:
    """Our page sends one by itself to keep the clocks tied, which is no sign of a player."""
    return bool(_ONLY_A_STAMP.fullmatch(data))


def is_deliberate(token: bytes) -> bool:
    """Whether it is a key or a press, and not a passing mouse, a release or a terminal's report."""
    return not _NOT_DELIBERATE.fullmatch(token)


def screen_of_words(words: str, rows: int) -> bytes:
    """Clears the screen, and writes a sentence halfway down it."""
    return f"\x1b[0m\x1b[?7h\x1b[2J\x1b[{rows // 2};1H{words}".encode()
