"""What our page sends among the keys: when they happened, and the text of a field."""

import re
from base64 import b64decode
from contextlib import suppress
from dataclasses import dataclass

from textual import events
from textual.geometry import Region
from textual.message import Message

_NUMBER = r"\d{1,12}(?:\.\d{1,6})?"
_TILE = r"(-?\d{1,5}),(-?\d{1,5}),([1-9]\d?),([1-9]\d?)"
_STAMP = re.compile(rf"\x1b]7701;(\d{{1,9}});({_NUMBER});({_NUMBER})(?:;{_TILE})?\x07")
_FIELD = re.compile(r"\x1b]7702;([\w+/=]*)\x07")


@dataclass
class Stamp(events.InputEvent):
    number: int
    """The app sends it back when the screen shows the effects of the inputs that follow."""
    page_time: float
    round_trip: float
    first_tile: Region | None
    """Where the page had the board's first cell, which may be off the screen."""


@dataclass
class FieldEdited(events.InputEvent):
    text: str


@dataclass
class AskedToRest(Message):
    """From the server, to an idle visitor's app."""

    is_urgent: bool


def page_events(sequence: str) -> list[events.InputEvent]:
    if stamp := _STAMP.fullmatch(sequence):
        tile = Region(*map(int, stamp.groups()[3:])) if stamp[4] else None
        return [Stamp(int(stamp[1]), float(stamp[2]) / 1000, float(stamp[3]) / 1000, tile)]
    with suppress(ValueError):
        if field := _FIELD.fullmatch(sequence):
            return [FieldEdited(b64decode(field[1]).decode(errors="replace"))]
    return []
