"""What the web server and a visitor's game process tell each other, besides the screen."""

from enum import IntEnum

BROWSER_KEY = "_MINESWEEPER_BROWSER"
"""The environment variable that says which browser the process serves. It is not a setting."""
TOUCH = "_MINESWEEPER_TOUCH"
"""Set if that browser is worked by touch."""
SITE = "_MINESWEEPER_SITE"
"""The address at which others can reach the server."""
TEXTUAL_SETTINGS = {
    "TEXTUAL_DRIVER": "textual.drivers.web_driver:WebDriver",
    "TEXTUAL_COLOR_SYSTEM": "truecolor",
    "TEXTUAL_FPS": "240",
    "TERM_PROGRAM": "textual",
}


class Departure(IntEnum):
    """The process's exit status. Any other means that it crashed or was killed."""

    NOTHING_TO_SAVE = 0
    SAVED = 10
    NOT_SAVED = 11
