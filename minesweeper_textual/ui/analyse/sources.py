"""Reads what a player pastes, drops or names. It is slow for a picture, so not on the UI thread."""

import os
import shlex
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from urllib.parse import urlsplit
from urllib.request import url2pathname

from minesweeper_textual.client import Client
from minesweeper_textual.engine.errors import InputError, hearing_remarks
from minesweeper_textual.formats.exchange import load_position
from minesweeper_textual.formats.positions import GivenPosition, read_given
from minesweeper_textual.formats.terminal_input import MOST_TOKEN_BYTES, PASTE_START

_LOWEST_PRIORITY = 19
_LONGEST_PATH = 4096
_MOST_PASTED_BYTES = MOST_TOKEN_BYTES - 2 * len(PASTE_START)


def read_source(source: str | bytes, client: Client) -> tuple[GivenPosition, list[InputError]]:
    """Also returns any remarks on how it was read. Text may be the name of a player's own file."""

    def read() -> GivenPosition:
        if client.is_served and sys.platform == "linux":  # There it slows only this thread.
            os.nice(_LOWEST_PRIORITY)
        with hearing_remarks(remarks.append):
            if isinstance(source, bytes):
                return read_given(source)
            if not client.is_served and (path := _path_in(source)):
                return load_position(path)
            if len(data := source.encode(errors="replace")) > _MOST_PASTED_BYTES:
                raise InputError(
                    "A paste may hold at most {most:,} bytes.", most=_MOST_PASTED_BYTES
                )
            return read_given(data)

    remarks: list[InputError] = []
    with ThreadPoolExecutor(1) as own_thread:  # A thread cannot get its priority back.
        return own_thread.submit(read).result(), remarks


def _path_in(text: str) -> str | None:
    """A terminal pastes a dropped file's name bare, quoted as for a shell, or as an address."""
    if len(text := text.strip()) > _LONGEST_PATH or not text.isprintable():
        return None
    names = [text, text.strip('"')]
    with suppress(ValueError):
        names += [" ".join(shlex.split(text)), url2pathname(urlsplit(text).path)]
    found = next(filter(os.path.isfile, map(os.path.expanduser, names)), None)
    looks_like_one = text.lower().rstrip("'\"").endswith((".png", ".jpg", ".jpeg", ".txt", ".csv"))
    return found or (text if looks_like_one else None)
