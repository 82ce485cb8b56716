"""Settings from the environment, or from ``.env`` in the working folder."""

import os
import unicodedata
from dataclasses import dataclass, field
from io import StringIO
from pathlib import Path

from minesweeper_textual.engine.errors import InputError, excerpt
from minesweeper_textual.formats.files import decode_text, naming, read_bytes

DATABASE_URL = "MINESWEEPER_DATABASE_URL"
PLAYER = "MINESWEEPER_PLAYER"
BROWSER_KEY = "_MINESWEEPER_BROWSER"
"""Not a setting: how the web server tells a game's process which browser it serves."""

MAX_NAME_LENGTH = 24
_PREFIX = "MINESWEEPER_"
_MAX_ENV_BYTES = 256_000
_JOINERS = "\u200c\u200d"


@dataclass(frozen=True)
class Settings:
    database_url: str = field(repr=False)
    player: str | None = None
    warnings: tuple[str, ...] = ()


def load_settings(player: str | None = None) -> Settings:
    """An option wins over the environment, and that over ``.env``. An empty value is unset."""
    from_file = _read_env_file() if Path(".env").is_file() else {}

    def setting(key: str) -> str:
        return os.environ.get(key, "").strip() or from_file.get(key, "").strip()

    if player is not None:
        player = checked_name(player)
    elif name := setting(PLAYER):
        with naming(PLAYER):
            player = checked_name(name)
    warnings = tuple(
        f".env: {excerpt(key, 40)} is not a setting. The settings are {DATABASE_URL} and {PLAYER}."
        for key in from_file
        if key not in (DATABASE_URL, PLAYER)
    )
    return Settings(setting(DATABASE_URL) or _default_database_url(), player, warnings)


def checked_name(typed: str) -> str:
    """A player's name, trimmed. Any printable text will do."""
    for character in typed.strip():
        category = unicodedata.category(character)
        if category in ("Cc", "Cf", "Cs", "Zl", "Zp") and character not in _JOINERS:
            raise InputError(f"A name cannot hold the control character {character!r}.")
    name = unicodedata.normalize("NFC", " ".join(typed.split()))
    if not name.strip(_JOINERS + " "):
        raise InputError("A name cannot be empty.")
    if len(name) > MAX_NAME_LENGTH:
        raise InputError(f"A name has at most {MAX_NAME_LENGTH} characters, not {len(name)}.")
    return name


def _read_env_file() -> dict[str, str]:
    from dotenv.parser import parse_stream

    values = {}
    with naming(".env"):
        text = decode_text(read_bytes(".env", _MAX_ENV_BYTES))
        for binding in parse_stream(StringIO(text, newline=None)):
            key, source = (binding.key or "").upper(), binding.original.string
            if key.startswith(_PREFIX) and binding.value is not None:
                values[key] = binding.value
            elif (binding.error or binding.key) and _mentions_a_setting(source, binding.error):
                blank_lines = source[: len(source) - len(source.lstrip())].count("\n")
                line = binding.original.line + blank_lines
                raise InputError(f"Line {line} is not of the form NAME=value.")
    return values


def _mentions_a_setting(source: str, unparsed: bool) -> bool:
    """Other programs' lines are none of our business, however they are written."""
    if unparsed:
        return _PREFIX in source.upper()
    return _PREFIX in source.partition("=")[0].upper() and "=" not in source


def _default_database_url() -> str:
    from platformdirs import user_data_path

    return f"sqlite:///{user_data_path('minesweeper-textual', appauthor=False) / 'games.db'}"
