"""What a page says about itself when it connects. None of it is trusted."""

import os
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self
from zoneinfo import TZPATH

from minesweeper_textual.client import Client
from minesweeper_textual.codes import race_code
from minesweeper_textual.engine.errors import InputError

_MAX_COLUMNS, _MAX_ROWS = 500, 200
_ZONE_NAME = re.compile(r"[A-Za-z][\w+-]{0,30}(/[A-Za-z][\w+-]{0,30}){0,2}", re.ASCII)


@dataclass(frozen=True)
class Visit:
    client: Client
    size: tuple[int, int]
    time_zone: str
    """A value for ``TZ``, or nothing to keep the server's."""
    language: str
    tab: str
    is_reconnecting: bool
    race: str

    @classmethod
    def from_query(cls, client: Client, query: Mapping[str, str], language: str) -> Self:
        race = ""
        with suppress(InputError):
            race = race_code(query.get("race", ""))
        return cls(
            replace(client, is_touch="touch" in query),
            terminal_size(query.get("width"), query.get("height")),
            _time_zone(query.get("zone", ""), query.get("offset", "")),
            language,
            query.get("tab", ""),
            "again" in query,
            race,
        )

    @property
    def arguments(self) -> list[str]:
        drawing = ["--graphics", self.client.graphics] * bool(self.client.graphics)
        return (
            drawing + ["--ascii"] * self.client.ascii_only + ["--race", self.race] * bool(self.race)
        )

    @property
    def environment(self) -> dict[str, str]:
        """For the visitor's game. ``NO_COLOR`` is left out, being about the host's terminal."""
        own = self.client.environment | {
            "LANGUAGE": self.language,  # stands in for the system's locale
            "COLUMNS": str(self.size[0]),
            "ROWS": str(self.size[1]),
        }
        inherited = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
        return inherited | own | ({"TZ": self.time_zone} if self.time_zone else {})


def terminal_size(width: object, height: object) -> tuple[int, int]:
    def bounded(value: object, default: int, most: int) -> int:
        text = str(value)
        return min(max(int(text), 1), most) if text.isdecimal() and len(text) < 9 else default

    return bounded(width, 80, _MAX_COLUMNS), bounded(height, 24, _MAX_ROWS)


def _time_zone(name: str, minutes_behind_utc: str) -> str:
    """The named zone if this machine has it, and otherwise today's offset from UTC."""
    if _ZONE_NAME.fullmatch(name) and any(Path(folder, name).is_file() for folder in TZPATH):
        return name
    if not re.fullmatch(r"-?[0-9]{1,3}", minutes_behind_utc):
        return ""
    behind = int(minutes_behind_utc)
    return f"LOC{'-' if behind < 0 else '+'}{abs(behind) // 60}:{abs(behind) % 60:02}"
