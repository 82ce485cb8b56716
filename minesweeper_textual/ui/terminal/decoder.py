"""Turns whatever a terminal sends into events.

Textual's parser names the keys. But it raises on some reports, and types out as keys any that it
does not know. So it is given one whole sequence at a time, and what it cannot read is dropped.
"""

import re
import sys
from collections.abc import Callable, Iterator

from textual import events, messages
from textual.message import Message

from minesweeper_textual.formats.files import encoding_of
from minesweeper_textual.formats.terminal_input import (
    ESCAPE,
    MOST_TOKEN_BYTES,
    PASTE_END,
    PASTE_START,
    Tokenizer,
)
from minesweeper_textual.play import clock
from minesweeper_textual.ui.input.keymap import latin_key
from minesweeper_textual.ui.internals.parser import XTermParser
from minesweeper_textual.ui.terminal.abilities import ANSWER, Answered
from minesweeper_textual.ui.terminal.page_input import page_events

_STALL_SECONDS = 0.1
_OLD_MOUSE = b"\x1b[M"
_STRING_STARTS = ("\x1b]", "\x1bP", "\x1b_", "\x1b^")
_MOUSE = re.compile(r"\x1b\[<(?P<buttons>\d{1,9});")
_KITTY_KEY = re.compile(r"\x1b\[(\d{1,7})[\d:]*(?:;(\d{0,3})(?::(\d))?)?(?:;([\d:]*))?u")
_KITTY_LOCKS_AND_MODIFIERS = {*range(57358, 57361), *range(57441, 57455)}
_CTRL = 4
_EXTRA_BUTTONS = 128  # Back and Forward, which Textual would take for left and middle
_WANTED = (
    events.Key,
    events.MouseEvent,
    events.AppFocus,
    messages.TerminalSupportsSynchronizedOutput,
)


class InputDecoder:
    def __init__(self, wants_key: Callable[[str], bool] = lambda _: False) -> None:
        self._wants_key = wants_key
        self.tokenizer = Tokenizer()
        self._last_arrival = 0.0
        self._parser = XTermParser()
        self._old_button = 0

    def feed(self, data: bytes) -> Iterator[Message]:
        """Call with no data every so often, so that a lone Esc is not held for ever."""
        if data:
            self._last_arrival = clock.now()
            for token in self.tokenizer.feed(data):
                yield from self._events_of(token)
        elif clock.now() - self._last_arrival >= _STALL_SECONDS:
            for token in self.tokenizer.stall():
                yield from self._events_of(token) if token == ESCAPE else self._bound_alt_key(token)

    def _events_of(self, token: bytes) -> list[Message]:
        if token.startswith(PASTE_START):
            return [_paste(token[len(PASTE_START) : -len(PASTE_END)])]
        if token.startswith(_OLD_MOUSE) and len(token) > len(_OLD_MOUSE):
            return self._parsed(self._as_new_mouse_report(*token[len(_OLD_MOUSE) :]))
        if len(token) > MOST_TOKEN_BYTES:
            return []
        text = _text_of(token)
        if token == ESCAPE:
            return [events.Key("escape", text)]
        if token.startswith(ESCAPE) and len(token) == 2:
            # Alt with a key sends the same bytes as Esc and then that key, which is the likelier.
            return self._bound_alt_key(token) or [*self._events_of(ESCAPE), *self._parsed(text[1])]
        if answer := ANSWER.fullmatch(text):
            return [Answered(answer)]
        if key := _KITTY_KEY.fullmatch(text):
            return self._kitty_key(key)
        return [*page_events(text)] if text.startswith(_STRING_STARTS) else self._parsed(text)

    def _bound_alt_key(self, token: bytes) -> list[Message]:
        text = token.decode()
        key, *_ = self._parsed(text) or [events.Key(f"alt+{text[1]}", None)]
        return [key] if isinstance(key, events.Key) and self._wants_key(key.key) else []

    def _kitty_key(self, key: re.Match[str]) -> list[Message]:
        code, modifiers, kind, typed = key.groups("")
        if int(code) in _KITTY_LOCKS_AND_MODIFIERS or kind == "3":  # 3 is a release
            return []
        if (int(modifiers or 1) - 1) & _CTRL and int(code) <= sys.maxunicode:
            code = str(ord(latin_key(chr(int(code)))[0]))
        if ":" not in typed:
            return self._parsed(f"\x1b[{code};{modifiers};{typed}".rstrip(";") + "u")
        # An input method's text, which may be longer than any sequence that Textual reads.
        return [each for point in typed.split(":") for each in self._parsed(f"\x1b[0;;{point}u")]

    def _as_new_mouse_report(self, buttons: int, x: int, y: int) -> str:
        """The old form counts from 32, and does not say which button was released."""
        buttons, ending = buttons - 32, "M"
        if buttons & 0b1100011 == 3:
            buttons, ending = self._old_button, "m"
        elif not buttons & 0b1100000:
            self._old_button = buttons
        return f"\x1b[<{buttons};{x - 32};{y - 32}{ending}"

    def _parsed(self, text: str) -> list[Message]:
        mouse = _MOUSE.match(text)
        if len(text) > 32 or (mouse and int(mouse["buttons"]) >= _EXTRA_BUTTONS):
            return []
        try:
            found = list(self._parser.feed(text))
        except (ValueError, ArithmeticError):
            found = []
        if len(found) != 1 or not isinstance(found[0], _WANTED):
            self._parser = XTermParser()  # it may be waiting for more, or have changed its mode
            return []
        is_unshowable = (
            isinstance(found[0], events.Key) and "\ud800" <= found[0].key[-1:] <= "\udfff"
        )
        return [] if is_unshowable else found


def _paste(data: bytes) -> events.Paste:
    """An overlong paste is cut short, which may split its last character."""
    is_cut = len(data) >= MOST_TOKEN_BYTES
    text = (
        data[: MOST_TOKEN_BYTES - len(PASTE_START)].decode(errors="ignore")
        if is_cut
        else _text_of(data)
    )
    return events.Paste(text.replace("\0", ""))


def _text_of(data: bytes) -> str:
    return data.decode(encoding_of(data, ("latin-1",)), "replace")
