import os
from threading import Event

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from textual import events

from minesweeper_textual.play import clock
from minesweeper_textual.ui.terminal.decoder import InputDecoder
from minesweeper_textual.ui.terminal.served import chunks_and_ticks

PIECES = [
    b"\x1b",
    b"\x1b[",
    b"\x1b[<",
    b"\x1b[M",
    b"\x1b]",
    b"\x1b[48;",
    b"\x1b[200~",
    b"\x1b[201~",
]
PIECES += [b";", b":", b"0", b"1", b"55296", b"9" * 9, b"-", *(bytes([each]) for each in b"uMmt~R")]


def decoded(*chunks):
    """Each event in a word or two, once the terminal has gone quiet."""
    decoder = InputDecoder()
    found = [event for chunk in chunks for event in decoder.feed(chunk)]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(clock, "now", lambda: float("inf"))
        found += decoder.feed(b"")
    return [describe(event) for event in found]


def describe(event):
    if isinstance(event, events.MouseEvent):
        return f"{type(event).__name__} {event.button} {event.x},{event.y}"
    return f"paste {event.text}" if isinstance(event, events.Paste) else getattr(event, "key", "")


@pytest.mark.parametrize(
    ("sent", "expected"),
    [
        (b"a\x1b[A\x1bOP\x1b[1;2B\r\x1b", ["a", "up", "f1", "shift+down", "enter", "escape"]),
        (b"\x1b\x1b[Z\x1bx", ["escape", "shift+tab", "escape", "x"]),
        ("é王".encode() + b"\xe9a", ["é", "王", "é", "a"]),
        (b"\x1b[<2;5;6M", ["MouseDown 3 4,5"]),
        (b'\x1b[M"\x80%\x1b[M#\x80%', ["MouseDown 3 95,4", "MouseUp 3 95,4"]),
        (b"\x1b[<35;-5;-5M", []),
        (b"\x1b[<128;5;6M\x1b[<129;5;6m", []),
        (b"\x1b[48;24;80;0;0t\x1b[<35;9;9M", ["MouseMove 0 8,8"]),
        (b"\x1b]11;rgb:1/2/3\x07\x1b[?2048;2$y\x1b[12;", []),
        (b"\x1b[57441;2u\x1b[102;2;70u\x1b[122;5u\x1b[27u", ["F", "ctrl+z", "escape"]),
        (b"\x1b[1089;5u\x1b[1089u\x1b[9999999;5u", ["ctrl+c", "с"]),
        (b"\x1b[0;;12420:12414:12384:12383:12429u", list("やまだたろ")),
        (b"\x1b[200~n\x1b[Aq\x1b[201~f", ["paste n\x1b[Aq", "f"]),
    ],
)
def test_what_terminals_send_whole_or_a_byte_at_a_time(sent, expected, monkeypatch):
    monkeypatch.setattr(clock, "now", lambda: 1.0)
    assert decoded(sent) == decoded(*(bytes([byte]) for byte in sent)) == expected


@settings(max_examples=500)
@given(st.lists(st.sampled_from(PIECES) | st.binary(min_size=1, max_size=3), max_size=14))
def test_no_bytes_raise_or_leave_text_that_cannot_be_shown(chunks):
    assert all(word.encode() is not None for word in decoded(*chunks))


def test_alt_with_a_letter_is_one_key_for_whoever_has_bound_it():
    keys = InputDecoder(lambda key: key == "alt+x").feed(b"\x1bx\x1bn")
    assert [each.key for each in keys] == ["alt+x", "escape", "n"]


def test_a_pipe_is_read_with_ticks_and_never_holds_up_the_exit():
    reading, writing = os.pipe()
    chunks = chunks_and_ticks(reading, stop := Event())
    os.write(writing, b"\x1b")
    assert (next(filter(None, chunks)), next(chunks)) == (b"\x1b", b"")
    stop.set()
    assert list(chunks) == []
    os.close(writing)


@pytest.mark.parametrize(
    "answer", [b"\x1bP>|kitty(0.41)\x1b\\", b"\x1b_Gi=31;OK\x1b\\", b"\x1b[?62;4c"]
)
def test_an_answer_that_comes_slowly_is_never_typed(answer, monkeypatch):
    decoder = InputDecoder()
    monkeypatch.setattr(clock, "now", lambda: 1.0)
    found = list(decoder.feed(answer[:5]))
    monkeypatch.setattr(clock, "now", lambda: 2.0)
    found += [*decoder.feed(b""), *decoder.feed(answer[5:])]
    assert [type(each).__name__ for each in found] == ["Answered"]
