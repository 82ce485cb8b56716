"""What a browser or an SSH client says about itself on arrival. None of it is trusted."""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self
from zoneinfo import TZPATH

from minesweeper_textual.client import MULTIPLEXER_VARIABLES, Client
from minesweeper_textual.language.translation import first_known_language

_MAX_COLUMNS, _MAX_ROWS = 500, 200
_MOST_SCREENS = 12
_ADDRESS = re.compile(r"/[!#-\[\]-~]{0,8000}")  # A trail must fit in the environment.
_ZONE_NAME = re.compile(r"[A-Za-z][\w+-]{0,30}(/[A-Za-z][\w+-]{0,30}){0,2}", re.ASCII)
_PLAIN = re.compile(r"[\w.:/@+-]{1,100}", re.ASCII)
_OUR_PAGE = {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
_OF_A_TERMINAL = ("TERM", "COLORTERM", "NO_COLOR", *MULTIPLEXER_VARIABLES)
_OF_A_LOCALE = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")


@dataclass(frozen=True)
class Visit:
    client: Client
    size: tuple[int, int]
    time_zone: str
    """A value for ``TZ``, or nothing to keep the server's."""
    language: str
    terminal: Mapping[str, str]
    """The variables that say what it can show."""
    tab: str = ""
    """Only our page names one, and only it is sent more than textual-serve's messages."""
    is_reconnecting: bool = False

    @classmethod
    def from_query(cls, client: Client, query: Mapping[str, str], language: str) -> Self:
        return cls(
            replace(client, is_touch="touch" in query),
            terminal_size(query.get("width"), query.get("height")),
            _time_zone(query.get("zone", ""), query.get("offset", "")),
            language,
            _OUR_PAGE,
            tab=query.get("tab", ""),
            is_reconnecting="again" in query,
        ).with_cell(*query.get("cell", "").partition("x")[::2])

    @classmethod
    def from_variables(
        cls, client: Client, size: tuple[int, int], variables: Mapping[str, str]
    ) -> Self:
        plain = {name: text for name, text in variables.items() if _PLAIN.fullmatch(text)}
        locale = next(filter(None, map(plain.get, _OF_A_LOCALE)), "")
        return cls(
            client,
            terminal_size(*size),
            _time_zone(plain.get("TZ", ""), ""),
            first_known_language(locale.split(":")),
            {name: plain[name] for name in _OF_A_TERMINAL if name in plain},
        )

    def at(self, trail: Sequence[object]) -> Self:
        """The game reads the addresses, and ignores any that it does not know."""
        kept = [each for each in map(str, trail[-_MOST_SCREENS:]) if _ADDRESS.fullmatch(each)]
        return replace(self, client=replace(self.client, trail=kept))

    def with_cell(self, width: object, height: object) -> Self:
        cell = [int(text) for text in map(str, (width, height)) if re.fullmatch("[0-9]{1,3}", text)]
        return replace(self, client=replace(self.client, cell=cell)) if len(cell) == 2 else self

    @property
    def environment(self) -> dict[str, str]:
        """For the visitor's game, with nothing about the host's own terminal."""
        own = self.client.environment | {
            "LANGUAGE": self.language,  # stands in for the system's locale
            "COLUMNS": str(self.size[0]),
            "ROWS": str(self.size[1]),
            **self.terminal,
        }
        inherited = {name: text for name, text in os.environ.items() if name not in _OF_A_TERMINAL}
        return inherited | own | ({"TZ": self.time_zone} if self.time_zone else {})


def terminal_size(
    width: object, height: object, otherwise: tuple[int, int] = (80, 24)
) -> tuple[int, int]:
    """Zero is how SSH says that it does not know."""

    def bounded(value: object, default: int, most: int) -> int:
        text = str(value)
        return min(int(text) or default, most) if text.isdecimal() and len(text) < 9 else default

    return bounded(width, otherwise[0], _MAX_COLUMNS), bounded(height, otherwise[1], _MAX_ROWS)


def _time_zone(name: str, minutes_behind_utc: str) -> str:
    """The named zone if this machine has it, and otherwise today's offset from UTC."""
    if _ZONE_NAME.fullmatch(name) and any(Path(folder, name).is_file() for folder in TZPATH):
        return name
    if not re.fullmatch(r"-?[0-9]{1,3}", minutes_behind_utc):
        return ""
    behind = int(minutes_behind_utc)
    return f"LOC{'-' if behind < 0 else '+'}{abs(behind) // 60}:{abs(behind) % 60:02}"
