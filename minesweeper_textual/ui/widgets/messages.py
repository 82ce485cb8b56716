"""What any widget may ask of its screen."""

from dataclasses import dataclass

from textual.message import Message


@dataclass
class Chosen(Message):
    """Run a command."""

    command: str
    key: str = ""
    """The key that was pressed for it, if one was."""


@dataclass
class Say(Message):
    """Tell the player something."""

    notice: str
