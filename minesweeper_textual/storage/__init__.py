"""The database. Query and change functions take a session, and run through ``Database``.

Importing SQLAlchemy takes as long as the rest of start-up. So the modules that need it load on
first use, as ``storage.saves``, and ``values``, ``database`` and ``outbox`` do without it.
"""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from minesweeper_textual.storage import (  # noqa: F401 - for the type checker
        backups,
        club,
        connections,
        daily,
        entries,
        history,
        lessons,
        links,
        members,
        news,
        old_outbox,
        players,
        presence,
        race_list,
        races,
        rankings,
        results,
        rounds,
        saves,
        sprints,
        training,
        transfer,
        writes,
    )


def __getattr__(name: str) -> ModuleType:
    if name.startswith("_"):
        raise AttributeError(name)
    return import_module(f"{__name__}.{name}")
