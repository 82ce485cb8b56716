"""Importing this does, once, the work with which every visitor's game would otherwise begin.

The fork server imports it. It must open no database and start no thread, for children to share.
"""

import gc
import os
from contextlib import suppress
from importlib import import_module
from pkgutil import walk_packages

import minesweeper_textual.hosting.launcher  # noqa: F401 - each child begins in it
from minesweeper_textual.client import TEXTUAL_SETTINGS
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.rules.schedule import machine_zone

os.environ.update(TEXTUAL_SETTINGS)  # Textual reads them as it is imported

_IMPORTED_LATE = (
    "minesweeper_textual.cli.screen",
    "textual.layouts.factory",
    "textual.pilot",
    "textual.scrollbar",
)


def _preload() -> None:
    for name in ("club", "play", "storage", "ui"):
        package = import_module(f"minesweeper_textual.{name}")
        for module in walk_packages(package.__path__, f"{package.__name__}."):
            import_module(module.name)
    for name in _IMPORTED_LATE:
        import_module(name)
    from minesweeper_textual.settings import load_settings
    from minesweeper_textual.storage.engines import preload

    with suppress(InputError):  # each game then reports it
        preload(load_settings().database_url)
    machine_zone()  # It is cached here, since a visitor's process has the visitor's own zone.
    gc.collect()
    gc.freeze()  # or a child's first collection would touch, and so copy, every page


_preload()
