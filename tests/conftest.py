import gc
import os
from uuid import uuid4

import pytest
from hypothesis import HealthCheck, settings
from sqlalchemy import create_engine, make_url, text

from minesweeper_textual.language.translation import use_language
from minesweeper_textual.storage.database import Database
from tests.support.services import require

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
gc.set_threshold(50_000)  # as the game does, since Textual makes much garbage


def pytest_itemcollected(item):
    if item.path.parent.name == "web":  # each starts a server, and most a browser
        item.add_marker("slow")


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    """No test, and no process that one starts, can reach the real data folder or ``.env``."""
    for name in list(os.environ):
        if name.startswith(
            (
                "MINESWEEPER_",
                "TEXTUAL",
                "NO_COLOR",
                "LANG",
                "LC_",
                "PYTHONDONTWRITE",
                "STY",
                "TMUX",
                "ZELLIJ",
            )
        ):
            monkeypatch.delenv(name)
    for name in ("HOME", "XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    monkeypatch.setenv("COLORTERM", "truecolor")
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.setenv("LOGNAME", "hostlogin")
    monkeypatch.setenv("MINESWEEPER_DATABASE_URL", f"sqlite:///{tmp_path / 'games.db'}")
    monkeypatch.setenv("LANG", "C.UTF-8")
    monkeypatch.setenv("TZ", "UTC")
    monkeypatch.chdir(tmp_path)
    use_language("en")


@pytest.fixture
def database_file(tmp_path):
    return tmp_path / "games.db"


@pytest.fixture
def database(database_file):
    database = Database(f"sqlite:///{database_file}")
    yield database
    database.close()


@pytest.fixture
def postgres_url(request):
    """A new, empty database on the server that TEST_POSTGRES_URL names."""
    server = require(os.environ.get("TEST_POSTGRES_URL"), "TEST_POSTGRES_URL is not set")
    url, name = make_url(server), f"minesweeper_{uuid4().hex}"
    engine = create_engine(url.set(drivername="postgresql+psycopg"), isolation_level="AUTOCOMMIT")
    with engine.connect() as connection:
        encoding = getattr(request, "param", "UTF8")
        options = f"ENCODING '{encoding}' LOCALE 'C' TEMPLATE template0"
        connection.execute(text(f"CREATE DATABASE {name} {options}"))
        yield url.set(database=name).render_as_string(hide_password=False)
        connection.execute(text(f"DROP DATABASE {name} WITH (FORCE)"))
    engine.dispose()


@pytest.fixture(params=["sqlite", "postgresql"])
def any_url(request, database_file):
    if request.param == "sqlite":
        return f"sqlite:///{database_file}"
    return request.getfixturevalue("postgres_url")


@pytest.fixture
def any_database(any_url):
    database = Database(any_url)
    yield database
    database.close()
