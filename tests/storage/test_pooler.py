"""PostgreSQL behind PgBouncer in transaction mode, where clients share one server connection."""

import os
import shutil
import socket
import tempfile
from contextlib import closing
from pathlib import Path

import psycopg
import pytest
from sqlalchemy import make_url

from minesweeper_textual.storage import history
from minesweeper_textual.storage.database import Database
from tests.support.browser import free_port, running
from tests.support.games import store, won
from tests.support.races import host_of, open_round, race_with, run
from tests.support.services import require
from tests.support.sessions import wait_until

SETTINGS = """
[databases]
games = host={url.host} port={url.port} dbname={url.database} user={url.username} {password}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = 1
"""


@pytest.fixture
def pooled_url(postgres_url):
    found = shutil.which("pgbouncer", path=os.environ["PATH"] + ":/usr/sbin")
    program, url, port = require(found, "no pgbouncer"), make_url(postgres_url), free_port()
    password = f"password={url.password}" if url.password else ""

    def is_listening():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        settings = Path(folder, "pgbouncer.ini")
        settings.write_text(SETTINGS.format(url=url, port=port, password=password))
        with running([program, "-q", *["-u", "nobody"] * (os.geteuid() == 0), settings]):
            wait_until(is_listening)
            yield f"postgresql://{url.username}@127.0.0.1:{port}/games"


def test_two_players_and_a_race_leave_nothing_on_the_shared_connection(pooled_url):
    with closing(Database(pooled_url)) as first, closing(Database(pooled_url)) as second:
        for database in (first, second) * 8:  # psycopg would prepare a statement at its sixth use
            store(database, won())
        code = race_with(first, "Ada", rounds=1)
        open_round(second, code)
        run(first, code, "Ada")
        assert host_of(second).state(code).standings[0].points == 1
        assert len(first.read(history.ended_games, None, 99)) == 17
    with psycopg.connect(pooled_url) as other:
        assert other.execute("SHOW lock_timeout").fetchone() == ("0",)
        assert other.execute("SELECT count(*) FROM pg_prepared_statements").fetchone() == (0,)
