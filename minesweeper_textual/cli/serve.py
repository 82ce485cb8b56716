"""The command that serves the game to others."""

import click

from minesweeper_textual.cli.options import drawing_options, open_account, warn
from minesweeper_textual.cli.play import minesweeper
from minesweeper_textual.cli.running import run_command
from minesweeper_textual.client import Client
from minesweeper_textual.language.faults import describe_error
from minesweeper_textual.language.translation import sentences, tr
from minesweeper_textual.storage.errors import StorageError


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
@click.option("--public-url", metavar="URL", help="The address that a reverse proxy gives it.")
@click.option("--max-players", type=click.IntRange(1), default=40, show_default=True)
@drawing_options
def serve(host: str, port: int, public_url: str | None, max_players: int, client: Client) -> None:
    """Serve the game to browsers."""
    from minesweeper_textual.hosting.launcher import CAN_FORK, ForkServer, Launcher
    from minesweeper_textual.hosting.web.address import Address
    from minesweeper_textual.hosting.web.server import GameServer

    address = Address(host, port, public_url)
    account = open_account()
    try:
        account.register()  # creates the database, and keeps the host's name from visitors
    except StorageError as error:
        warn(sentences(describe_error(error), tr("Games are not recorded until that is mended.")))
    launcher = ForkServer(_play, f"{__package__}.preload") if CAN_FORK else Launcher()
    server = GameServer(address, account, launcher, max_players=max_players, drawing=client)
    server.run(click.echo)


def _play(arguments: list[str]) -> int:
    return run_command(minesweeper, arguments)
