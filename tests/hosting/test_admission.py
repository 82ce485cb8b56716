"""Letting newcomers in while others write."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from minesweeper_textual.club.club import Club
from minesweeper_textual.hosting.admission import Admission, Proxy
from minesweeper_textual.storage.database import Database
from minesweeper_textual.storage.errors import StorageError


async def test_a_newcomer_outwaits_a_rush_of_writers_but_not_a_lock_that_stays(database_file):
    with closing(Database(f"sqlite:///{database_file}", busy_seconds=0.3)) as database:
        admission = Admission(Club(database), Proxy(), is_for_others=True)
        admission.prepare()
        with closing(sqlite3.connect(database_file, isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            with pytest.raises(StorageError):
                await admission.enter("key", "192.0.2.1", admission.invitation)
            asyncio.get_running_loop().call_later(0.5, other.execute, "COMMIT")
            await admission.enter("key", "192.0.2.1", admission.invitation)
        assert await admission.admits("key")
