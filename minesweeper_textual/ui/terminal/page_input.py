"""What our page and our server send beside the keys, as events."""

from dataclasses import dataclass
from typing import Any

from textual import events
from textual.message import Message

from minesweeper_textual.protocol import Packet, Stamp, read_field, read_stamp


@dataclass
class Stamped(events.InputEvent):
    stamp: Stamp


@dataclass
class FieldEdited(events.InputEvent):
    text: str


@dataclass
class PacketArrived(Message):
    kind: Packet
    fields: dict[str, Any]


def page_events(sequence: str) -> list[events.InputEvent]:
    if stamp := read_stamp(sequence):
        return [Stamped(stamp)]
    return [] if (text := read_field(sequence)) is None else [FieldEdited(text)]
