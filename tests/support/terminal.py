"""The real program in a real pty, watched through a terminal emulator."""

import os
import re
import select
import struct
import subprocess
import time

import pyte

from minesweeper_textual.client import MULTIPLEXER_VARIABLES
from tests.support.screen import Display
from tests.support.services import COMMAND

UP, DOWN, RIGHT, LEFT = (f"\x1b[{letter}" for letter in "ABCD")
UNKNOWN_TO_PYTE = re.compile(rb"\x1b\[<u|\x1b[P_].*?(?<!\x1b)\x1b\\", re.DOTALL)


def answers_of(name="", attributes="62;22", cell="20;10", has_kitty=False):
    replies = {"\x1b[>0q": name and f"\x1bP>|{name}\x1b\\", "\x1b[16t": cell and f"\x1b[6;{cell}t"}
    return replies | {"\x1b[c": f"\x1b[?{attributes}c", "a=q": "\x1b_Gi=31;OK\x1b\\" * has_kitty}


KITTY, XTERM = answers_of("kitty(0.41.1)", has_kitty=True), answers_of("XTerm(379)", "63;1;2;4;6")


class Terminal(Display):
    def __init__(
        self, *arguments, command=COMMAND, size=(80, 24), env=(), emulate=True, answers=()
    ):
        """``answers`` maps each question that this terminal knows to its reply."""
        import fcntl
        import pty
        import termios

        self.fd, child = pty.openpty()
        fcntl.ioctl(child, termios.TIOCSWINSZ, struct.pack("HHHH", size[1], size[0], 0, 0))
        unwanted = ("COLUMNS", "LINES", *MULTIPLEXER_VARIABLES)
        environment = {k: v for k, v in os.environ.items() if k not in unwanted}
        environment |= {"TERM": "xterm-256color", "COLORTERM": "truecolor", **dict(env)}
        self.started = time.perf_counter()
        self.process = subprocess.Popen(
            [*command, *map(str, arguments)],
            stdin=child,
            stdout=child,
            stderr=child,
            env=environment,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        os.close(child)
        self.output, self._answers, self._unparsed = b"", dict(answers), b""
        self.screen = pyte.Screen(size[0] or 80, size[1] or 24)
        self._stream = pyte.ByteStream(self.screen) if emulate else None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()

    @property
    def lines(self):
        return self.screen.display

    @property
    def modes_left_on(self):
        """The private modes last switched away from their usual state, and the keyboard's."""
        last = dict(re.findall(rb"\x1b\[\?(\d+)([hl])", self.output))
        modes = {mode for mode, state in last.items() if (state == b"h") != (mode in (b"7", b"25"))}
        is_kitty_on = self.output.rfind(b"\x1b[>1u") > self.output.rfind(b"\x1b[<u")
        return modes | ({b"kitty"} if is_kitty_on else set())

    def hang_up(self):
        if self.fd is not None:
            os.close(self.fd)
            self.fd = None

    def read(self, seconds):
        """One chunk of output, or nothing if none comes in time."""
        try:
            data = (
                os.read(self.fd, 1 << 16) if select.select([self.fd], [], [], seconds)[0] else b""
            )
        except OSError:  # the program has closed its end
            time.sleep(seconds)
            return b""
        self.output += data
        for question, reply in self._answers.items():
            if question.encode() in data:
                self.send(reply)
        if self._stream:
            known, rest = UNKNOWN_TO_PYTE.sub(b"", self._unparsed + data), b""
            if unfinished := re.search(rb"\x1b([P_]|$)", known):
                known, rest = known[: unfinished.start()], known[unfinished.start() :]
            self._unparsed = rest
            self._stream.feed(known)
        return data

    def wait_for(self, wanted, seconds=30):
        holds = wanted if callable(wanted) else lambda: wanted in self.text
        deadline = time.monotonic() + seconds
        while self.read(0.01) or not holds():
            assert time.monotonic() < deadline, f"never saw {wanted!r} on:\n{self.text}"

    def wait_for_exit(self):
        self.wait_for(lambda: self.process.poll() is not None)
        return self.process.returncode

    def wait_for_board(self):
        self.wait_for("q Quit")
        self.find_board()

    def send(self, keys):
        os.write(self.fd, keys.encode())

    def paste(self, text):
        """It reads meanwhile, as a terminal does, so that neither side can block the other."""
        unsent = memoryview(f"\x1b[200~{text}\x1b[201~".encode())
        deadline = time.monotonic() + 30
        while unsent:
            assert time.monotonic() < deadline, "the paste was never taken"
            if select.select([], [self.fd], [], 0.01)[1]:
                unsent = unsent[os.write(self.fd, unsent[:1024]) :]
            self.read(0)

    def click(self, x, y, button=0):
        self.send(f"\x1b[<{button};{x + 1};{y + 1}M\x1b[<{button};{x + 1};{y + 1}m")

    def open_by_mouse(self, row, col):
        self.click(*self.point_of(row, col))
        self.wait_for(lambda: self.is_open(row, col))

    def open_by_keys(self, row, col):
        self.send("g0" + DOWN * row + RIGHT * col + " ")
        self.wait_for(lambda: self.is_open(row, col))
