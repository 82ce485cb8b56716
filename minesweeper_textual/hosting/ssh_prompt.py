"""Takes a newcomer's code by SSH, before any game is started."""

import unicodedata
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import asyncssh

from minesweeper_textual.codes import looks_like_a_code
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.formats.terminal_input import Tokenizer
from minesweeper_textual.hosting.admission import Admission, Policy
from minesweeper_textual.hosting.visit import Visit
from minesweeper_textual.language.door import ask_for_invitation, ask_for_link_code
from minesweeper_textual.language.faults import describe_error
from minesweeper_textual.language.translation import speaking, tr
from minesweeper_textual.storage.errors import LimitError

_TRIES = 3
_LONGEST_LINE = 200
_ENTER, _ERASE, _LEAVE = (b"\r", b"\n"), (b"\x7f", b"\b"), (b"\x03", b"\x04")


async def let_in(
    session: "asyncssh.SSHServerProcess[bytes]", admission: Admission, visit: Visit, host: str
) -> None:
    """Returns once the visitor is a member, and otherwise raises with the cause.

    The code is asked for in the session, because by then the client has proved its key.
    """

    def say(word: Callable[[], str], end: str = "\r\n") -> None:
        with speaking(visit.language), suppress(ConnectionError):
            session.stdout.write(f"{word()}{end}".encode())

    async def is_accepted(typed: str) -> bool:
        try:
            await admission.enter(client.visitor_key or "", host, typed, is_guest=client.is_guest)
        except LimitError:
            raise
        except InputError as error:
            say(partial(describe_error, error))
            return False
        return True

    client, needs_sign_in = visit.client, admission.policy is Policy.SIGN_IN
    if needs_sign_in and client.is_guest:
        raise InputError("Only an SSH key can be linked. Make one with ssh-keygen.")
    login = session.get_extra_info("username")
    if looks_like_a_code(login) and await is_accepted(login):
        return
    club_name = await admission.club_name()
    say(lambda: club_name or tr("Minesweeper"))
    say(ask_for_link_code if needs_sign_in else ask_for_invitation)
    for _ in range(_TRIES):
        say(lambda: tr("Code:"), " ")
        typed = await _read_line(session)
        say(str)
        if typed is None:
            break
        if await is_accepted(typed):
            return
    raise InputError("You need a code to come in.")


async def _read_line(session: "asyncssh.SSHServerProcess[bytes]") -> str | None:
    """None if the visitor leaves. The terminal is raw, so what is typed must be echoed."""
    line, tokenizer = "", Tokenizer()
    with suppress(asyncssh.Error, asyncssh.SignalReceived, asyncssh.BreakReceived, OSError):
        while not session.stdin.at_eof():
            with suppress(asyncssh.TerminalSizeChanged):
                for key in tokenizer.feed(await session.stdin.read(1)):
                    if key in _LEAVE:
                        return None
                    if key in _ENTER and line:
                        return line
                    if key in _ERASE and line:
                        line = line[:-1]
                        session.stdout.write(b"\b \b")
                    text = unicodedata.normalize("NFKC", key.decode(errors="replace"))
                    if text.isascii() and text.isprintable() and len(line) < _LONGEST_LINE:
                        line += text
                        session.stdout.write(text.encode())
    return None
