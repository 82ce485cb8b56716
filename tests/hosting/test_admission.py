"""Letting newcomers in while others write."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from minesweeper_textual.club.club import Club
from minesweeper_textual.hosting.admission import Admission, Proxy
from minesweeper_textual.play.account import Account
from minesweeper_textual.storage.database import Database
from minesweeper_textual.storage.errors import StorageError


@pytest.mark.parametrize("is_linking", [False, True])
async def test_a_newcomer_outwaits_a_rush_but_not_a_lock_that_stays(database_file, is_linking):
    with closing(Database(f"sqlite:///{database_file}", busy_seconds=0.15)) as database:
        admission = Admission(Club(database), Proxy(), is_for_others=True)
        admission.prepare()
        (member := Account.at_terminal(database, "Ada")).register()
        code = member.offer_link_code() if is_linking else admission.invitation
        with closing(sqlite3.connect(database_file, isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            with pytest.raises(StorageError):
                await admission.enter("key", "192.0.2.1", code)
            asyncio.get_running_loop().call_later(0.25, other.execute, "COMMIT")
            await admission.enter("key", "192.0.2.1", code)
        assert await admission.admits("key")
