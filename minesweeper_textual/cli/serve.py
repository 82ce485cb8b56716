"""The command that serves the game to others."""

import re
from functools import partial
from importlib.util import find_spec

import click

from minesweeper_textual.cli.options import drawing_options, open_account, warn
from minesweeper_textual.cli.running import run
from minesweeper_textual.client import Client
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.language.faults import describe_error
from minesweeper_textual.language.translation import sentences, tr
from minesweeper_textual.storage.errors import StorageError


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
@click.option("--public-url", metavar="URL", help="The address that a reverse proxy gives it.")
@click.option(
    "--max-players",
    type=click.IntRange(1),
    default=40,
    show_default=True,
    help="How many games run at once. Idle visitors do not count.",
)
@click.option("--ssh-port", type=click.IntRange(0, 65535), help="Also serve the game over SSH.")
@click.option("--ssh-host", metavar="HOST", help="Where SSH listens, if not at --host.")
@click.option("--open", "is_open", is_flag=True, help="Let anyone in, with no invitation.")
@click.option(
    "--trusted-proxy",
    metavar="ADDRESS",
    multiple=True,
    default=("127.0.0.1", "::1"),
    show_default=True,
    help="An address or network whose --auth-header and X-Forwarded-For are believed. Repeatable.",
)
@click.option("--auth-header", metavar="NAME", help="The header in which a proxy names the user.")
@drawing_options
def serve(
    host: str,
    port: int,
    public_url: str | None,
    max_players: int,
    ssh_port: int | None,
    ssh_host: str | None,
    is_open: bool,
    trusted_proxy: tuple[str, ...],
    auth_header: str | None,
    client: Client,
) -> None:
    """Serve the game to browsers, and over SSH."""
    from minesweeper_textual.club.club import Club
    from minesweeper_textual.hosting.admission import Admission, Proxy
    from minesweeper_textual.hosting.launcher import CAN_FORK, ForkServer, Launcher
    from minesweeper_textual.hosting.log import log_to_standard_error
    from minesweeper_textual.hosting.room import Room
    from minesweeper_textual.hosting.server import ClubServer
    from minesweeper_textual.hosting.web.address import Address
    from minesweeper_textual.hosting.web.server import WebDoor

    if auth_header is not None and not re.fullmatch(r"[\w-]+", auth_header, re.ASCII):
        raise InputError("--auth-header takes a header's name, such as X-Forwarded-User.")
    if ssh_port is not None and not find_spec("asyncssh"):
        raise InputError('--ssh-port needs asyncssh. In the clone, run: pip install ".[ssh]"')
    if ssh_host is not None and ssh_port is None:
        raise InputError("--ssh-host needs --ssh-port.")
    address, proxy = Address(host, port, public_url), Proxy(trusted_proxy, auth_header)
    is_for_others = address.is_for_others(ssh_host)
    account = open_account()
    try:
        account.register()  # creates the database, and keeps the host's name from visitors
    except StorageError as error:
        warn(sentences(describe_error(error), tr("Games are not recorded until that is mended.")))
    launcher = ForkServer(partial(run, []), f"{__package__}.preload") if CAN_FORK else Launcher()
    room = Room(launcher, max_players)
    admission = Admission(
        Club(account.database), proxy, is_for_others=is_for_others, is_open=is_open
    )
    web, ssh = WebDoor(address, account, room, client, admission), None
    if ssh_port is not None:
        from minesweeper_textual.hosting.ssh import SshDoor

        ssh = SshDoor(address, ssh_host, ssh_port, room, client, admission)
    log_to_standard_error()
    ClubServer(address, account, room, admission, web, ssh).run(click.echo)
