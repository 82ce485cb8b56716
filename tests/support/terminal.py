"""The real program in a real pty, watched through a terminal emulator."""

import os
import re
import select
import struct
import subprocess
import time

import pyte

from tests.support.screen import Display
from tests.support.services import COMMAND

UP, DOWN, RIGHT, LEFT = (f"\x1b[{letter}" for letter in "ABCD")


class Terminal(Display):
    def __init__(self, *arguments, command=COMMAND, size=(80, 24), env=(), emulate=True):
        import fcntl
        import pty
        import termios

        self.fd, child = pty.openpty()
        fcntl.ioctl(child, termios.TIOCSWINSZ, struct.pack("HHHH", size[1], size[0], 0, 0))
        environment = {k: v for k, v in os.environ.items() if k not in ("COLUMNS", "LINES")}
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
        self.output = b""
        self.screen = pyte.Screen(*size)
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
        is_kitty_on = self.output.rfind(b"\x1b[>") > self.output.rfind(b"\x1b[<u")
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
        if self._stream:
            # pyte does not know the kitty keyboard protocol, and would print its last letter.
            self._stream.feed(data.replace(b"\x1b[<u", b""))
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

    def click(self, x, y, button=0):
        self.send(f"\x1b[<{button};{x + 1};{y + 1}M\x1b[<{button};{x + 1};{y + 1}m")

    def open_by_mouse(self, row, col):
        self.click(*self.point_of(row, col))
        self.wait_for(lambda: self.is_open(row, col))

    def open_by_keys(self, row, col):
        self.send("g0" + DOWN * row + RIGHT * col + " ")
        self.wait_for(lambda: self.is_open(row, col))
