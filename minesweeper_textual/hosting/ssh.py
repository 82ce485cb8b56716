"""The way in by SSH. It offers a seat, and none of the rest that SSH can do."""

import asyncio
import os
import secrets
import shlex
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from hashlib import sha256
from pathlib import Path

import asyncssh
from yarl import URL

from minesweeper_textual.client import GRAPHICS, Client
from minesweeper_textual.codes import looks_like_a_code, race_code
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.hosting.admission import Admission
from minesweeper_textual.hosting.room import Room
from minesweeper_textual.hosting.seat import Seat
from minesweeper_textual.hosting.ssh_prompt import let_in
from minesweeper_textual.hosting.visit import Visit, terminal_size
from minesweeper_textual.hosting.web.address import Address
from minesweeper_textual.language.door import ssh_command
from minesweeper_textual.language.faults import describe_error
from minesweeper_textual.language.page import farewell
from minesweeper_textual.language.translation import speaking, tr
from minesweeper_textual.names import checked_name
from minesweeper_textual.protocol import RESET_TERMINAL
from minesweeper_textual.storage.errors import StorageError
from minesweeper_textual.storage.sqlite_file import data_folder, make_folder

LOGIN_SECONDS = 20
SECONDS_TO_TYPE_A_CODE = 120
MOST_LOGINS, MOST_LOGINS_FROM_ONE = 300, 100
_OPTIONS = f"--ascii, --graphics {'|'.join(GRAPHICS)}, --race CODE"
_KEEPALIVE_SECONDS = 5
_SECONDS_TO_HANG_UP = 5
_LEAVES_THE_LINE = (b"q", b"\x03", b"\x04")


class SshDoor:
    option = "--ssh-port"

    def __init__(
        self,
        address: Address,
        host: str | None,
        port: int,
        room: Room,
        drawing: Client,
        admission: Admission,
    ) -> None:
        """``address`` is that of the pages, which links lead to. Its host is the default."""
        listening = address.for_ssh(host)
        self.host, self.port = listening.host, port
        self.public_host = URL(listening.reachable[0]).host or listening.host
        self._host_key, self._admission = _host_key(data_folder() / "ssh_host_key"), admission
        self._address, self._room, self._drawing = address, room, drawing
        self._logins: set[_Login] = set()
        self._acceptor: asyncssh.SSHAcceptor | None = None

    async def open(self) -> None:
        self._acceptor = await asyncssh.listen(
            self.host,
            self.port,
            config=None,
            server_factory=lambda: _Login(self._logins, self._has_room),
            server_host_keys=[self._host_key],
            process_factory=self._serve,
            encoding=None,
            line_editor=False,
            agent_forwarding=False,
            gss_host=None,
            login_timeout=LOGIN_SECONDS,
            keepalive_interval=_KEEPALIVE_SECONDS,
        )
        self.port = self._acceptor.get_port()

    async def close(self) -> None:
        """Players hang up first, since closing would discard the output that resets a terminal."""
        if self._acceptor:
            self._acceptor.close()
        with suppress(TimeoutError):
            async with asyncio.timeout(_SECONDS_TO_HANG_UP):
                for login in [each for each in self._logins if each.was_seated]:
                    await login.connection.wait_closed()
        for login in list(self._logins):
            login.connection.close()

    def greeting(self) -> list[str]:
        command = ssh_command(self.public_host, self.port, self._admission.invitation)
        key = self._host_key.get_fingerprint()
        return [tr("Also by {command} (host key {key})", command=command, key=key)]

    def _has_room(self) -> bool:
        return len(self._logins) <= self._room.capacity.visitors

    async def _serve(self, session: "asyncssh.SSHServerProcess[bytes]") -> None:
        login = session.get_extra_info("connection").get_owner()
        client = replace(
            self._drawing,
            visitor_key=login.key or login.guest_key,
            is_guest=not login.key,
            site=self._address.reachable[0],
            address=self._admission.limited_address(login.host),
            offered_name=_name_in(session.get_extra_info("username")),
        )
        variables = {**session.env, "TERM": session.term_type or ""}
        visit = Visit.from_variables(client, session.term_size[:2], variables)
        try:
            visit = _with_options(visit, session.command or "")
            if session.subsystem or session.term_type in (None, "", "dumb"):
                raise InputError("The game needs a terminal. Use ssh -t.")
            if not await self._admission.admits(client.visitor_key or ""):
                login.become_idle(SECONDS_TO_TYPE_A_CODE)
                await let_in(session, self._admission, visit, login.host)
                visit = replace(visit, size=terminal_size(*session.term_size[:2]))
            if not await self._admission.has_room_for(client.visitor_key or "", login.host):
                raise InputError("Your network has reached its limit of new players for a day.")
        except (InputError, StorageError) as error:
            with speaking(visit.language), suppress(ConnectionError):
                session.stderr.write(f"{describe_error(error, for_visitor=True)}\r\n".encode())
            session.exit(2 if isinstance(error, InputError) else 1)
            return
        login.is_idle, login.was_seated = False, True
        await self._seat(session, visit, login.host)
        login.become_idle()

    async def _seat(
        self, session: "asyncssh.SSHServerProcess[bytes]", visit: Visit, host: str
    ) -> None:
        async def show(output: bytes) -> None:
            with suppress(asyncssh.Error):
                session.stdout.write(output)
                await session.stdout.drain()

        relay = asyncio.create_task(_relay(session, seat := Seat(visit, show)))
        await self._room.receive(seat, f"ssh from {host}")
        relay.cancel()
        with speaking(visit.language), suppress(ConnectionError):
            words = farewell(seat.reason, seat.departure)
            session.stdout.write(RESET_TERMINAL + f"{words}\r\n".encode())
        session.exit(int(seat.departure == "crashed"))


class _Login(asyncssh.SSHServer):
    """It finds out whose key this is. With none, it is a guest. The session decides who is in.

    All that is not allowed here is refused.
    """

    connection: asyncssh.SSHServerConnection

    def __init__(self, logins: "set[_Login]", has_room: Callable[[], bool]) -> None:
        self.key, self.guest_key, self.host = "", secrets.token_hex(32), ""
        self.is_idle = True
        """Whether it has no seat, and so counts as a login that has not finished."""
        self.was_seated = False
        self._deadline: asyncio.TimerHandle | None = None
        self._logins, self._has_room = logins, has_room

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.connection, self.host = conn, (conn.get_extra_info("peername") or ("",))[0]
        self._logins.add(self)
        self.become_idle()
        hosts = [each.host for each in self._logins if each.is_idle]
        is_flooded = len(hosts) > MOST_LOGINS or hosts.count(self.host) > MOST_LOGINS_FROM_ONE
        if is_flooded or not self._has_room():
            conn.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._logins.discard(self)
        if self._deadline:
            self._deadline.cancel()

    def become_idle(self, seconds: float | None = None) -> None:
        def close_if_idle() -> None:
            if self.is_idle:
                self.connection.close()

        self.is_idle = True
        if self._deadline:
            self._deadline.cancel()
        loop = asyncio.get_running_loop()
        self._deadline = loop.call_later(seconds or LOGIN_SECONDS, close_if_idle)

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """Its signature is checked after this, so each later attempt must overwrite the key."""
        self.key = sha256(b"ssh:" + key.public_data).hexdigest()
        return True

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        self.key = ""
        return True


async def _relay(session: "asyncssh.SSHServerProcess[bytes]", seat: Seat) -> None:
    with suppress(asyncssh.Error, asyncssh.SignalReceived, asyncssh.BreakReceived, OSError):
        _say_cell_size(session, seat)
        while not session.stdin.at_eof():
            try:
                keys = await session.stdin.read(4096)
            except asyncssh.TerminalSizeChanged as change:
                await seat.resize(change.width, change.height)
                _say_cell_size(session, seat)
                continue
            if seat.place_in_line and keys in _LEAVES_THE_LINE:
                break
            await seat.type(keys)
    seat.dismiss("gone")


def _say_cell_size(session: "asyncssh.SSHServerProcess[bytes]", seat: Seat) -> None:
    """Some terminals tell SSH their pixels but do not answer the game's own question."""
    columns, rows, width, height = session.term_size
    if 0 < columns <= width < 1000 * columns and 0 < rows <= height < 1000 * rows:
        seat.set_cell_size(width // columns, height // rows)


def _name_in(login: str) -> str:
    """A name is shown to everyone, so a code must never become one."""
    with suppress(InputError):
        return "" if looks_like_a_code(login) else checked_name(login)
    return ""


def _with_options(visit: Visit, command: str) -> Visit:
    """In place of a command, a few of the game's own options may be given."""
    try:
        words = shlex.split(command.replace("=", " "))
    except ValueError:
        words = [command]
    while words:
        match words:
            case ["--ascii", *words]:
                visit = replace(visit, client=replace(visit.client, ascii_only=True))
            case ["--graphics", way, *rest] if way in GRAPHICS:
                visit, words = replace(visit, client=replace(visit.client, graphics=way)), rest
            case ["--race", code, *words]:
                visit = visit.at([f"/race/{race_code(code)}"])
            case _:
                raise InputError(
                    "This server runs the game alone. Its options are {options}.",
                    options=_OPTIONS,
                )
    return visit


def _host_key(file: Path) -> asyncssh.SSHKey:
    make_folder(file.parent)
    privately = partial(os.open, mode=0o600)
    with suppress(FileExistsError), open(file, "xb", opener=privately) as new:
        new.write(asyncssh.generate_private_key("ssh-ed25519").export_private_key())
    try:
        return asyncssh.read_private_key(file)
    except asyncssh.KeyImportError:
        raise OSError(tr("{file} is not an SSH host key.", file=file)) from None
