"""What any widget may ask of its screen."""

from dataclasses import dataclass

from textual.message import Message


@dataclass
class Chosen(Message):
    """Run a command."""

    command: str


@dataclass
class Say(Message):
    """Tell the player something."""

    notice: str
