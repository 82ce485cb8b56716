import os
from itertools import count, pairwise
from threading import Event

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from textual import events

from minesweeper_textual.formats.terminal_input import MOST_TOKEN_BYTES
from minesweeper_textual.play import clock
from minesweeper_textual.ui.terminal.decoder import InputDecoder
from minesweeper_textual.ui.terminal.served import packets_and_ticks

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


def decoded_with_stalls(*chunks, decoder=None):
    """As ``decoded``, with an hour of silence after each chunk."""
    decoder, found = decoder or InputDecoder(), []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(clock, "now", count(step=3600).__next__)
        for chunk in chunks:
            found += [*decoder.feed(chunk), *decoder.feed(b""), *decoder.feed(b"")]
    return [describe(event) for event in found]


def describe(event):
    if isinstance(event, events.MouseEvent):
        return f"{type(event).__name__} {event.button} {event.x},{event.y}"
    if isinstance(event, events.Paste):
        return f"paste {event.text}"
    return getattr(event, "key", type(event).__name__)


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
    assert all(
        word.encode() is not None for word in decoded(*chunks) + decoded_with_stalls(*chunks)
    )


def test_alt_with_a_letter_is_one_key_for_whoever_has_bound_it():
    keys = InputDecoder(lambda key: key == "alt+x").feed(b"\x1bx\x1bn")
    assert [each.key for each in keys] == ["alt+x", "escape", "n"]


def test_a_pipe_is_read_with_ticks_and_never_holds_up_the_exit():
    reading, writing = os.pipe()
    chunks = packets_and_ticks(reading, stop := Event())
    os.write(writing, b"D\0\0\0\1\x1b")
    assert (next(each for each in chunks if each[1]), next(chunks)) == (
        (b"D", b"\x1b"),
        (b"D", b""),
    )
    stop.set()
    assert list(chunks) == []
    os.close(writing)


TOKENS = [
    *(b"\x1b[<35;7;3M", b"\x1b[<0;17;3m", b"\x1b[M qn", b"\x1b[I", b"\x1b[O"),
    *(
        b"\x1b[A",
        b"\x1bOP",
        b"\x1b[1;2B",
        b"\x1b[3~",
        b"\x1b[15;5~",
        b"\x1b[27u",
        b"\x1b[102;2;70u",
    ),
    *(b"\x1bP>|kitty(0.41)\x1b\\", b"\x1b_Gi=31;OK\x1b\\", b"\x1b[?62;4c", b"\x1b[6;20;10t"),
    *(b"\x1b[?2026;2$y", b"\x1b]11;rgb:1/2/3\x07", b"\x1b]7701;1;2;3\x07", b"\x1b]7702;cW4z\x07"),
    *("\x1b[200~3 n王\rq\x1b[201~".encode(), b"\x1b[200~\x1b[201~", "王".encode(), "💣".encode()),
]


@pytest.mark.parametrize("token", TOKENS)
def test_a_stall_at_any_byte_changes_nothing_but_that_a_lone_escape_is_the_key(token):
    for cut in range(1, len(token)):
        escape = ["escape"] * (token[:cut] == b"\x1b")
        found = decoded_with_stalls(b"f" + token[:cut], token[cut:] + b"p")
        assert found == ["f", *escape, *decoded(token), "p"], cut


@pytest.mark.parametrize("token", [each for each in TOKENS if each.startswith(b"\x1b")])
def test_with_a_stall_at_every_byte_only_the_first_two_pass_for_typing(token):
    found = decoded_with_stalls(*(bytes([byte]) for byte in token + b"p"))
    assert found == ["escape", *decoded(token[1:2]), *decoded(token), "p"]


@settings(max_examples=300, derandomize=True)
@given(st.lists(st.sampled_from([*TOKENS, b"n", b"3", b" "]), min_size=1, max_size=6), st.data())
def test_any_input_with_any_stalls_means_the_same(tokens, data):
    sent = b"".join(tokens)
    after_escapes = {len(b"".join(tokens[:at])) + 1 for at in range(len(tokens))}
    cuts = data.draw(st.sets(st.integers(0, len(sent)))) - after_escapes
    chunks = [sent[start:end] for start, end in pairwise(sorted({0, *cuts, len(sent)}))]
    assert decoded_with_stalls(*chunks) == decoded(sent)


@pytest.mark.parametrize("introducer", "[OP]_^")
@pytest.mark.parametrize("keys", ["fq", "  ", "\r\r", "..", "[[", "\x03", "1f", "?n", "1111111111"])
def test_what_a_person_types_after_alt_or_esc_and_an_introducer_is_soon_heard(introducer, keys):
    """A digit or a question mark may go on a sequence, so only the keys after it are certain."""
    presses = [each.encode() for each in keys]
    heard = decoded(*presses[-1:] if keys[0] in "1?" else presses)
    for start in ([b"\x1b" + introducer.encode()], [b"\x1b", introducer.encode()]):
        assert decoded_with_stalls(*start, *presses)[-len(heard) :] == heard


def test_alt_with_an_introducer_is_a_key_for_whoever_has_bound_it():
    decoder = InputDecoder(lambda key: key == "alt+]")
    assert decoded_with_stalls(b"\x1b]", b"f", decoder=decoder) == ["alt+]", "f"]


@pytest.mark.parametrize("start", [b"\x1b[200~", b"\x1b]7702;", b"\x1bP>|", b"\x1b[<35;"])
@pytest.mark.parametrize(
    "way_out", [[b"\x03"], [b"\x1b", b"\x1b"], [b"\x1b[<35;7;3M"], [b"\x1b[A"], [b"\x1b[27u"]]
)
def test_what_never_ends_takes_little_memory_and_gives_way_to_a_person(start, way_out):
    decoder = InputDecoder()
    assert decoded_with_stalls(start, *[b"3" * 60_000] * 4, decoder=decoder) == []
    assert len(decoder.tokenizer.unfinished) < MOST_TOKEN_BYTES + 10
    found = decoded_with_stalls(*way_out, b"f", decoder=decoder)
    assert (found[-2:], "3" in found) == ([*decoded(way_out[-1]), "f"], False)


def test_a_huge_paste_is_one_paste_of_its_start():
    sent = b"\x1b[200~" + "n王".encode() * 750_000 + b"\x1b[201~f"
    paste, key = decoded_with_stalls(*(sent[at : at + 4093] for at in range(0, len(sent), 4093)))
    assert (set(paste.removeprefix("paste ")), key) == ({"n", "王"}, "f")
    assert 20_000 < len(paste) < MOST_TOKEN_BYTES
