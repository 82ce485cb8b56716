"""Settings from the environment, or from ``.env`` in the working folder."""

import logging
import os
import re
from contextlib import suppress
from dataclasses import dataclass, field
from io import StringIO
from pathlib import Path
from urllib.parse import unquote

from minesweeper_textual import client
from minesweeper_textual.engine.errors import InputError, excerpt
from minesweeper_textual.formats.files import decode_text, naming, read_bytes
from minesweeper_textual.names import checked_name
from minesweeper_textual.storage import sqlite_file
from minesweeper_textual.storage.sqlite_file import data_folder

DATABASE_URL = "MINESWEEPER_DATABASE_URL"
PLAYER = "MINESWEEPER_PLAYER"
LANGUAGE = "MINESWEEPER_LANGUAGE"
GRAPHICS = "MINESWEEPER_GRAPHICS"
SETTINGS = (DATABASE_URL, PLAYER, LANGUAGE, GRAPHICS)

_PREFIX = "MINESWEEPER_"
_MAX_ENV_BYTES = 256_000
_VARIABLE = re.compile(r"\$\{(?P<name>[^}]*?)(?::-(?P<default>[^}]*))?(?:\}|$)")
_BARE_VARIABLE = re.compile(r"\$([A-Za-z_]\w*)")


@dataclass(frozen=True)
class Settings:
    database_url: str = field(repr=False)
    player: str | None = None
    unknown_keys: tuple[str, ...] = ()
    """Names in ``.env`` that look like ours and are not."""


def load_settings(player: str | None = None) -> Settings:
    """An option wins over the environment, and that over ``.env``. An empty value is unset."""
    from_file = _read_env_file()
    if player is not None:
        player = checked_name(player)
    elif name := _setting(PLAYER, from_file):
        with naming(PLAYER):
            player = checked_name(name)
    unknown = tuple(key for key in from_file if _looks_like_ours(key) and key not in SETTINGS)
    if unknown and not (_from_environment(DATABASE_URL) or from_file.get(DATABASE_URL)):
        # The key may be a misspelling of the one that chooses the database.
        raise not_a_setting(unknown[0])
    return Settings(_database_url(from_file), player, unknown)


def not_a_setting(key: str) -> InputError:
    return InputError(
        ".env: {key} is not a setting. The settings are {settings}.",
        key=excerpt(key, 40),
        settings=", ".join(SETTINGS),
    )


def language_setting() -> str:
    """A fault in ``.env`` is left for ``load_settings`` to report, in the right language."""
    with suppress(InputError):
        return _from_environment(LANGUAGE) or _setting(LANGUAGE, _read_env_file())
    return ""


def graphics_setting() -> str:
    if (value := _setting(GRAPHICS, _read_env_file()).lower()) not in ("", *client.GRAPHICS):
        raise InputError(
            "MINESWEEPER_GRAPHICS must be auto, kitty, sixel or off, not {text}.",
            text=excerpt(value),
        )
    return value


def _setting(key: str, from_file: dict[str, str]) -> str:
    return _from_environment(key) or _expanded(from_file.get(key, ""), from_file)


def _from_environment(key: str) -> str:
    return os.environ.get(key, "").strip()


def _database_url(from_file: dict[str, str]) -> str:
    if url := _from_environment(DATABASE_URL):
        written = url
    elif written := from_file.get(DATABASE_URL, ""):
        # In any other URL, a bare $NAME may be part of a password.
        is_file = written.startswith("sqlite")
        url = _expanded(_BARE_VARIABLE.sub(r"${\1}", written) if is_file else written, from_file)
    else:
        path = data_folder() / "games.db"
        written, url = f"sqlite:///{path}", sqlite_file.url_of(path)
    if (file := sqlite_file.file_named_by(url)) and not sqlite_file.exists(file):
        # Version 1.0 cut a path at "?", unescaped it, and left its variables as they were.
        misread = Path(unquote(written.partition(":///")[2].partition("?")[0]))
        if sqlite_file.is_sqlite_file(misread):
            from minesweeper_textual.storage.misplaced import move_database

            move_database(misread, file)
    return url


def _expanded(value: str, from_file: dict[str, str], within: tuple[str, ...] = ()) -> str:
    """Fill in variables. python-dotenv would silently leave a blank for one that is not set."""

    def value_of(match: re.Match[str]) -> str:
        found = os.environ.get(name := match["name"])
        if found is None and name in from_file and name not in within:
            found = _expanded(from_file[name], from_file, (*within, name))
        if not found and match["default"] is None:
            raise InputError(".env: the variable {name} is used, but it is not set.", name=name)
        return found or match["default"]

    return _VARIABLE.sub(value_of, value)


def _read_env_file() -> dict[str, str]:
    """Each line is parsed alone, so that another program's stray quote cannot swallow ours."""
    if not os.path.isfile(".env"):  # noqa: PTH113 - Path raises in a folder that is barred
        return {}
    from dotenv import dotenv_values

    logging.getLogger("dotenv").setLevel(logging.ERROR)  # It warns of other programs' lines too.
    values = {}
    with naming(".env"):
        text = decode_text(read_bytes(".env", _MAX_ENV_BYTES))
        for number, line in enumerate(StringIO(text, newline=None), 1):
            parsed = dotenv_values(stream=StringIO(line), interpolate=False)
            key, value = next(iter(parsed.items()), ("", None))
            if value is not None:
                values[key.upper() if key.upper().startswith(_PREFIX) else key] = value.strip()
            elif _PREFIX in line.partition("#")[0].upper():
                raise InputError("Line {line} is not of the form NAME=value.", line=number)
    return values


def _looks_like_ours(key: str) -> bool:
    from difflib import get_close_matches

    return key.startswith(_PREFIX) or bool(get_close_matches(key.upper(), SETTINGS, cutoff=0.9))
