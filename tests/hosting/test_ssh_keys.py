"""Whom a login stands for. The server and its client both run in the test's own process."""

import asyncssh
import pytest

from minesweeper_textual.client import Client
from minesweeper_textual.hosting.ssh import SshDoor
from minesweeper_textual.hosting.web.address import Address
from tests.support.doors import Reception, admission_to

ADA, BO = (asyncssh.generate_private_key("ssh-ed25519") for _ in range(2))


@pytest.fixture
async def log_in(database):
    async def log_in(*keys):
        async with asyncssh.connect(
            "127.0.0.1",
            door.port,
            config=None,
            known_hosts=None,
            agent_path=None,
            gss_host=None,
            client_keys=list(keys) or None,
            password="",  # Without one, the client would not try keyboard-interactive.
        ) as connection:
            await connection.run(term_type="xterm", check=True)
        return room.clients[-1]

    room = Reception()
    door = SshDoor(Address("127.0.0.1", 0), None, 0, room, Client(), admission_to(database))
    await door.open()
    yield log_in
    await door.close()


def unproved(key):
    """Its public half is offered, but the signature comes from another key."""
    [pair] = asyncssh.load_keypairs([asyncssh.generate_private_key("ssh-ed25519")])
    pair.public_data = key.public_data
    return pair


async def test_a_key_that_is_offered_but_not_proved_leaves_a_guest(log_in):
    ada, stranger = await log_in(ADA), await log_in(unproved(ADA))
    assert (ada.is_guest, stranger.is_guest) == (False, True)
    assert stranger.visitor_key != ada.visitor_key


async def test_the_player_is_the_key_that_was_proved_and_not_one_offered_before_it(log_in):
    assert await log_in(unproved(ADA), BO) == await log_in(BO) != await log_in(ADA)
