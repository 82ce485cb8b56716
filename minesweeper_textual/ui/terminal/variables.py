"""What a terminal's environment variables say about it."""

import re
from collections.abc import Mapping

from rich.color import ColorSystem

from minesweeper_textual.client import MULTIPLEXER_VARIABLES

_TRUE_COLOUR_NAMES = {
    "alacritty",
    "contour",
    "direct",
    "foot",
    "ghostty",
    "kitty",
    "rio",
    "wezterm",
}


def colour_system(variables: Mapping[str, str]) -> ColorSystem:
    """``ssh`` passes on only ``TERM``, so a terminal with true colour is also known by its name."""
    words = set(re.split(r"[-.+]", variables.get("TERM", "").lower()))
    # GNU screen inherits COLORTERM from the terminal around it, but misreads 24-bit colours.
    is_gnu_screen = variables.get("STY") or ("screen" in words and not variables.get("TMUX"))
    claims_true_colour = variables.get("COLORTERM", "").lower() in ("truecolor", "24bit")
    if words & _TRUE_COLOUR_NAMES:
        return ColorSystem.EIGHT_BIT if is_gnu_screen else ColorSystem.TRUECOLOR
    if claims_true_colour and not is_gnu_screen:
        return ColorSystem.TRUECOLOR
    return ColorSystem.EIGHT_BIT if "256color" in words else ColorSystem.STANDARD


def is_multiplexed(variables: Mapping[str, str]) -> bool:
    """Whether tmux, GNU screen or zellij stands between the game and the real terminal."""
    is_named = variables.get("TERM", "").startswith(("screen", "tmux"))
    return is_named or any(map(variables.get, MULTIPLEXER_VARIABLES))
