"""What the player is playing on, and how the server tells that to a game's process."""

import json
import os
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Self

GRAPHICS = ("auto", "kitty", "sixel", "off")
TEXTUAL_SETTINGS = {
    "TEXTUAL_DRIVER": "textual.drivers.web_driver:WebDriver",
    "TEXTUAL_COLOR_SYSTEM": "auto",
    "TEXTUAL_FPS": "240",
    "TERM_PROGRAM": "textual",
}
MULTIPLEXER_VARIABLES = ("STY", "TMUX", "ZELLIJ")
"""GNU screen, tmux and zellij each set one for the programs inside them."""
_CLIENT = "_MINESWEEPER_CLIENT"


@dataclass(frozen=True)
class Client:
    """By default, a terminal on this machine."""

    is_browser: bool = False
    visitor_key: str | None = None
    """Tells our server's visitors apart. Under Textual's stock server there is none."""
    is_guest: bool = False
    site: str | None = None
    """Where others can reach the server that this visitor came through."""
    address: str | None = None
    """The visitor's network address, if its limits apply: only a server for others has any."""
    offered_name: str = ""
    """From an SSH login, for a player who has no name yet."""
    is_touch: bool = False
    ascii_only: bool = False
    graphics: str = ""
    """One of ``GRAPHICS``, or empty to follow the player's setting."""
    cell: Sequence[int] = ()
    """The width and height of a character in pixels, if the server has been told."""
    trail: Sequence[str] = ()
    """The addresses of the screens to open, from the bottom up."""

    @classmethod
    def of_this_process(cls, *, ascii_only: bool = False, graphics: str = "") -> Self:
        if "web_driver" not in os.environ.get("TEXTUAL_DRIVER", ""):
            return cls(ascii_only=ascii_only, graphics=graphics)
        if told := os.environ.get(_CLIENT):
            known = json.loads(told)
            return cls(**known | {"graphics": known["graphics"] or graphics})
        return cls(is_browser=True, is_guest=True, ascii_only=ascii_only, graphics=graphics)

    @property
    def environment(self) -> dict[str, str]:
        """For the process that will serve this visitor."""
        return TEXTUAL_SETTINGS | {_CLIENT: json.dumps(asdict(self))}

    @property
    def is_served(self) -> bool:
        """Whether it is a browser or SSH, and so has no right to this machine."""
        return self.is_browser or bool(self.visitor_key)

    @property
    def is_own_page(self) -> bool:
        return self.is_browser and bool(self.visitor_key)

    @property
    def is_stock_page(self) -> bool:
        return self.is_browser and not self.visitor_key
