"""Settings from the environment, or from ``.env`` in the working folder."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass, field
from io import StringIO
from pathlib import Path
from urllib.parse import quote, unquote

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
_VARIABLE = re.compile(r"\$\{(?P<name>\w+)(?::-(?P<default>[^}]*))?\}")
# A bare $NAME may be part of a name or a password, so it counts only as a folder of a file's URL.
_FOLDER_VARIABLE = re.compile(r"(?<=/)\$([A-Z_][A-Z0-9_]*)(?=/)")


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
    unknown = tuple(key for key in from_file if key.startswith(_PREFIX) and key not in SETTINGS)
    return Settings(_database_url(from_file), player, unknown)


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
        is_file = written.startswith("sqlite")
        url = _expanded(_FOLDER_VARIABLE.sub(r"${\1}", written) if is_file else written, from_file)
    else:
        path = str(data_folder() / "games.db")
        written, url = f"sqlite:///{path}", _file_url(path)
    return _where_games_already_are(written, url)


def _where_games_already_are(written: str, url: str) -> str:
    """Version 1.0 cut a path at ``?``, unescaped it, and left ``${NAME}`` as it was."""
    if (file := sqlite_file.file_named_by(url)) and not sqlite_file.exists(file):
        misread = unquote(written.partition(":///")[2].partition("?")[0])
        if sqlite_file.is_sqlite_file(Path(misread)):
            return _file_url(misread)
    return url


def _file_url(path: str) -> str:
    return "sqlite:///" + re.sub("[%?]", lambda match: quote(match[0]), path)


def _expanded(value: str, from_file: dict[str, str], within: tuple[str, ...] = ()) -> str:
    """Fill in ``${NAME}`` and ``${NAME:-default}``, from the environment or from the file."""

    def value_of(match: re.Match[str]) -> str:
        name = match["name"]
        found = os.environ.get(name)
        if found is None and name in from_file and name not in within:
            found = _expanded(from_file[name], from_file, (*within, name))
        if found is None and match["default"] is None:
            raise InputError(".env: the variable {name} is used, but it is not set.", name=name)
        return found or match["default"] or ""

    return _VARIABLE.sub(value_of, value)


def _read_env_file() -> dict[str, str]:
    if not os.path.isfile(".env"):  # noqa: PTH113 - Path raises in a folder that is barred
        return {}
    from dotenv.parser import parse_stream

    values = {}
    with naming(".env"):
        text = decode_text(read_bytes(".env", _MAX_ENV_BYTES))
        for binding in parse_stream(StringIO(text, newline=None)):
            key, source = binding.key or "", binding.original.string
            if key and binding.value is not None:
                is_ours = key.upper().startswith(_PREFIX)
                values[key.upper() if is_ours else key] = binding.value.strip()
            elif (binding.error or key) and _mentions_a_setting(source, binding.error):
                blank_lines = source[: len(source) - len(source.lstrip())].count("\n")
                line = binding.original.line + blank_lines
                raise InputError("Line {line} is not of the form NAME=value.", line=line)
    return values


def _mentions_a_setting(source: str, unparsed: bool) -> bool:
    """Other programs' lines are none of our business, however they are written."""
    if unparsed:
        return _PREFIX in source.upper()
    return _PREFIX in source.partition("=")[0].upper() and "=" not in source
