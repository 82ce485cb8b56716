"""Splits what a terminal sends into tokens: whole characters, escape sequences and pastes.

A network may cut a token anywhere, for any length of time, so time alone never ends one. A token
that has begun ends with its last byte, or is dropped when input arrives that cannot belong to it.
"""

import re
from dataclasses import dataclass

ESCAPE, PASTE_START, PASTE_END = b"\x1b", b"\x1b[200~", b"\x1b[201~"
MOST_TOKEN_BYTES = 100_000
"""A longer token loses its middle."""

_PARTS = {
    b"string_start": rb"(?: \]\d+; | P[>!01$+]{1,2}[|r] | _Gi= )",
    b"text": rb"[^\x00-\x1f]*",
    b"more": rb"[\x80-\xbf]",
}
_TOKEN = re.compile(
    rb"""(?P<sequence> \x1b (?:
        \[M... | \[\[[A-E] | \[[!-?]*[@-~] | O\d*[@-~] | []P_^] %(text)b (?:\x07|\x1b\\) ))
    | (?P<broken> \x1b (?: %(string_start)b %(text)b | \[[!-?]+ | [O\]]\d+
        | P[>!01$+]{1,2} | _Gi? ))
    | \x1b[!-~]
    | [\xc2-\xdf]%(more)b | [\xe0-\xef]%(more)b{2} | [\xf0-\xf4]%(more)b{3} | ."""
    % _PARTS,
    re.VERBOSE | re.DOTALL,
)
_UNFINISHED = re.compile(
    rb"""\x1b (?: \[M.{0,2} | \[\[ | \[[!-?]* | [O\]]\d* | P[>!01$+]{0,2} | _(?:Gi?)?
        | %(string_start)b %(text)b \x1b? )?
    | [\xc2-\xdf] | [\xe0-\xef]%(more)b? | [\xf0-\xf4]%(more)b{0,2}"""
    % _PARTS,
    re.VERBOSE | re.DOTALL,
)
_PASTE = re.compile(b".*?" + re.escape(PASTE_END), re.DOTALL)
_TYPED_BY_HAND = re.compile(
    rb"""\x1b (?! \[\[[A-E] ) [\[O\]]
    (?: [^0-9A-Z<>?] | (?:[<>?]\d*|\d+) [^0-9A-Z;:~$^@ctu] | [<>?]?\d{8} )""",
    re.VERBOSE,
)
"""No terminal's sequence begins like this, so it is Alt+[, Alt+O or Alt+] and then other keys."""
_ENDS_A_PASTE = re.compile(rb"\x03|(?:\x1b\[(?:<[\d;]+[Mm]|[A-D]|27u|99;5u))+")
"""Ctrl+C, the mouse, an arrow, or Esc and Ctrl+C in kitty's keyboard protocol."""


@dataclass
class Tokenizer:
    unfinished: bytes = b""
    is_stalled: bool = False
    """Whether the input has paused since its last byte."""

    @property
    def is_after_escape(self) -> bool:
        """Whether all that is unfinished is an Esc that has already been given out as the key."""
        return self.is_stalled and self.unfinished == ESCAPE

    def feed(self, data: bytes) -> list[bytes]:
        """Returns the tokens that ``data``, which must not be empty, completes."""
        if self.is_after_escape and data in b"[ O P ] _".split():
            self.unfinished += data  # It is most likely typed, but a sequence may yet follow.
            return [data]
        tokens = self._resume(data) if self.is_stalled else []
        data, start = self.unfinished + data, 0
        while token := _token_at(data, start):
            start = token.end()
            if token.lastgroup != "broken":
                tokens.append(token[0])
        self.unfinished, self.is_stalled = _shortened(data[start:]), False
        return tokens

    def stall(self) -> list[bytes]:
        """Call when the input pauses. Returns what may be a key rather than a sequence's start.

        That is Esc, or Alt with one key. Its bytes are kept, in case the rest of a sequence comes.
        """
        is_key = self.unfinished.startswith(ESCAPE) and len(self.unfinished) <= 2
        was_stalled, self.is_stalled = self.is_stalled, True
        return [self.unfinished] if is_key and not was_stalled else []

    def _resume(self, data: bytes) -> list[bytes]:
        """Gives up the unfinished token if what follows a pause comes from a person."""
        begun, joined = self.unfinished, self.unfinished + data
        if begun.startswith(PASTE_START):
            is_second_escape = data == ESCAPE and begun.endswith(ESCAPE)
            if is_second_escape or _ENDS_A_PASTE.fullmatch(data):
                self.unfinished = b""
                return [begun.rstrip(ESCAPE) + PASTE_END]
        elif begun.startswith(ESCAPE):
            token = _TOKEN.match(joined)
            goes_on = (token and token.lastgroup) or _UNFINISHED.fullmatch(joined)
            if not goes_on or _TYPED_BY_HAND.match(joined):
                self.unfinished = b""
        return []


def _token_at(data: bytes, start: int) -> re.Match[bytes] | None:
    if data.startswith(PASTE_START, start):
        return _PASTE.match(data, start) if data.find(PASTE_END, start) >= 0 else None
    return None if _UNFINISHED.fullmatch(data, start) else _TOKEN.match(data, start)


def _shortened(token: bytes) -> bytes:
    """Keeps the end, where a terminator may have begun. The digit stops the join making one."""
    if len(token) <= MOST_TOKEN_BYTES + len(PASTE_END):
        return token
    return token[:MOST_TOKEN_BYTES] + b"9" + token[1 - len(PASTE_END) :]
