"""Turns whatever a terminal sends into events.

Textual's parser names the keys. But it raises on some reports, and types out as keys any that it
does not know. So it is given one whole sequence at a time, and what it cannot read is dropped.
"""

import re
import sys
from collections.abc import Callable, Iterator

from textual import events, messages
from textual._xterm_parser import XTermParser
from textual.message import Message

from minesweeper_textual.play import clock
from minesweeper_textual.ui.input.keymap import latin_key
from minesweeper_textual.ui.terminal.abilities import ANSWER, Answered
from minesweeper_textual.ui.terminal.page_input import page_events

_WAIT_SECONDS = 0.1
_PASTE_WAIT_SECONDS = 1.0
_ANSWER_WAIT_SECONDS = 3.0
_ANSWER_STARTS = (b"\x1bP>", b"\x1b_G", b"\x1b[?", b"\x1b[6;", b"\x1b]770")
_MOST_BYTES_HELD = 1_000_000
_PASTE_START, _PASTE_END = b"\x1b[200~", b"\x1b[201~"
_CHARACTER = rb"[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}"
_TOKEN = re.compile(
    rb"""(?P<old_mouse>\x1b\[M...)
    | (?P<reply>\x1b[]P_^][^\x07\x1b]*(?:\x07|\x1b\\))
    | (?P<sequence>\x1b\[\[[A-E] | \x1b\[[ -?]*[@-~] | \x1bO[0-9]*[@-~])
    | (?P<cut_short>\x1b\[[ -?]+)
    | (?P<alt>\x1b[!-~])
    | %b | ."""
    % _CHARACTER,
    re.VERBOSE | re.DOTALL,
)
_UNFINISHED = re.compile(
    rb"""\x1b (?: \[M.{0,2} | \[\[ | \[[ -?]* | O[0-9]* | []P_^][^\x07\x1b]*\x1b? )?
    | [\xc2-\xdf] | [\xe0-\xef][\x80-\xbf]? | [\xf0-\xf4][\x80-\xbf]{0,2}""",
    re.VERBOSE | re.DOTALL,
)
_MOUSE = re.compile(r"\x1b\[<(?P<buttons>\d{1,9});")
_KITTY_KEY = re.compile(r"\x1b\[(\d{1,7})[\d:]*(?:;(\d{0,3})(?::(\d))?)?(?:;([\d:]*))?u")
_KITTY_LOCKS_AND_MODIFIERS = {*range(57358, 57361), *range(57441, 57455)}
_CTRL = 4
_EXTRA_BUTTONS = 128  # Back and Forward, which Textual would take for left and middle
_WANTED = (events.Key, events.MouseEvent, messages.TerminalSupportsSynchronizedOutput)


class InputDecoder:
    def __init__(self, wants_key: Callable[[str], bool] = lambda _: False) -> None:
        self._wants_key = wants_key
        self._held = b""
        self._last_arrival = 0.0
        self._parser = XTermParser()
        self._old_button = 0

    def feed(self, data: bytes) -> Iterator[Message]:
        """Call with no data every so often, so that a lone Esc is not held for ever."""
        if data:
            self._held, self._last_arrival = self._held + data, clock.now()
        held, place = self._held, 0
        waited = clock.now() - self._last_arrival if len(held) < _MOST_BYTES_HELD else float("inf")
        while place < len(held):
            if held.startswith(_PASTE_START, place):
                text, end, _ = held[place + len(_PASTE_START) :].partition(_PASTE_END)
                if not end and waited < _PASTE_WAIT_SECONDS:
                    break
                place += len(_PASTE_START + text + end)
                yield events.Paste(_text_of(text).replace("\0", ""))
            elif waited < _patience(held, place) and _UNFINISHED.fullmatch(held, place):
                break
            else:
                token = _TOKEN.match(held, place)
                assert token is not None
                place = token.end()
                yield from self._events_of(token)
        self._held = held[place:]

    def _events_of(self, token: re.Match[bytes]) -> list[Message]:
        text = _text_of(token[0])
        if answer := ANSWER.fullmatch(text):
            return [Answered(answer)]
        match token.lastgroup:
            case "old_mouse":
                return self._parsed(self._as_new_mouse_report(*token[0][3:]))
            case "sequence":
                return (
                    self._kitty_key(key)
                    if (key := _KITTY_KEY.fullmatch(text))
                    else self._parsed(text)
                )
            case "reply":
                return [*page_events(text)]
            case "alt":
                return self._alt_or_two_keys(text)
            case None:
                return [events.Key("escape", text)] if text == "\x1b" else self._parsed(text)
        return []

    def _alt_or_two_keys(self, text: str) -> list[Message]:
        """Alt with a key sends the same bytes as Esc and then that key, which is the likelier."""
        key, *_ = self._parsed(text) or [events.Key(f"alt+{text[1]}", None)]
        if isinstance(key, events.Key) and self._wants_key(key.key):
            return [key]
        return [events.Key("escape", text[0]), *self._parsed(text[1])]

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


def _patience(held: bytes, place: int) -> float:
    """No key begins as an answer does, so one that comes in pieces can be waited for."""
    return _ANSWER_WAIT_SECONDS if held.startswith(_ANSWER_STARTS, place) else _WAIT_SECONDS


def _text_of(data: bytes) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("latin-1")
