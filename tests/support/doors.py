"""A server's ways in, run in the test's own process, in front of a room that starts no game."""

from contextlib import asynccontextmanager

from textual_serve.download_manager import DownloadManager

from minesweeper_textual.client import Client
from minesweeper_textual.club.club import Club
from minesweeper_textual.hosting.admission import Admission, Proxy
from minesweeper_textual.hosting.descriptors import Capacity
from minesweeper_textual.hosting.web.address import Address
from minesweeper_textual.hosting.web.server import WebDoor
from minesweeper_textual.play.account import Account


class Reception:
    """A room that notes who has come, and ends the visit."""

    capacity, is_short_of_descriptors = Capacity(9, 9), False

    def __init__(self):
        self.clients, self.seats, self.figures, self.downloads = [], {}, {}, DownloadManager()

    async def receive(self, seat, whence):
        self.clients.append(seat.visit.client)


def admission_to(database, *, trusted=("127.0.0.1",), header=None, **options):
    admission = Admission(Club(database), Proxy(trusted, header), **options)
    admission.prepare()
    return admission


@asynccontextmanager
async def web_door(database, public_url=None, **options):
    """With a ``public_url`` it is served to others, and so its door is shut."""
    address, room = Address("127.0.0.1", 0, public_url), Reception()
    admission = admission_to(database, is_for_others=address.is_for_others(), **options)
    door = WebDoor(address, Account.at_terminal(database, "Host"), room, Client(), admission)
    await door.open()
    door.url, door.room, door.code = str(address), room, admission.invitation
    try:
        yield door
    finally:
        await door.close()
