"""What the player is playing on, and how the web server tells that to a game's process."""

import os
from dataclasses import dataclass
from enum import IntEnum
from typing import Self

GRAPHICS = ("auto", "kitty", "sixel", "off")
TEXTUAL_SETTINGS = {
    "TEXTUAL_DRIVER": "textual.drivers.web_driver:WebDriver",
    "TEXTUAL_COLOR_SYSTEM": "truecolor",
    "TEXTUAL_FPS": "240",
    "TERM_PROGRAM": "textual",
}
_BROWSER_KEY, _TOUCH, _SITE = "_MINESWEEPER_BROWSER", "_MINESWEEPER_TOUCH", "_MINESWEEPER_SITE"


@dataclass(frozen=True)
class Client:
    """By default, a terminal."""

    is_browser: bool = False
    browser_key: str | None = None
    """Tells browsers apart on our own page. Under Textual's stock server there is none."""
    site: str | None = None
    """Where others can reach the server that this browser came through."""
    is_touch: bool = False
    ascii_only: bool = False
    graphics: str = ""
    """One of ``GRAPHICS``, or empty to follow the player's setting."""

    @classmethod
    def of_this_process(cls, *, ascii_only: bool = False, graphics: str = "") -> Self:
        if "web_driver" not in os.environ.get("TEXTUAL_DRIVER", ""):
            return cls(ascii_only=ascii_only, graphics=graphics)
        key, site, touch = map(os.environ.get, (_BROWSER_KEY, _SITE, _TOUCH))
        return cls(True, key, site, bool(touch), ascii_only, graphics)

    @property
    def environment(self) -> dict[str, str]:
        """For the process that will serve this browser."""
        own = {_BROWSER_KEY: self.browser_key, _SITE: self.site, _TOUCH: "1" * self.is_touch}
        return TEXTUAL_SETTINGS | {name: value or "" for name, value in own.items()}

    @property
    def is_own_page(self) -> bool:
        return bool(self.browser_key)

    @property
    def is_stock_page(self) -> bool:
        return self.is_browser and not self.is_own_page


class Departure(IntEnum):
    """The exit status of a game on our page. Any other means that it crashed or was killed."""

    NOTHING_TO_SAVE = 0
    SAVED = 10
    NOT_SAVED = 11
    KEPT = 12  # in the outbox
