"""Redraws the game's own symbols in ASCII, cell for cell. People's names pass through."""

from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

_STAND_INS = {
    "".join(map(chr, range(0x2500, 0x2580))): "+",  # box drawing
    "".join(map(chr, range(0x2580, 0x25A0))): "*",  # blocks
    "".join(map(chr, range(0x2800, 0x2900))): ".",  # braille
    "─━═╴╶╸╺╌┄▔–—−": "-",  # noqa: RUF001 - these are the dashes that look like a hyphen
    "│┃║╵╷╹╻╎┆▏▕▊▎▌▐‖": "|",
    "▁▂": "_",  # The bars of a chart rise through these four.
    "▃▄░·…○◯☆◇☐": ".",
    "▅▆▒": ":",
    "▇█▓": "=",
    "●★✹■": "*",
    "•✓": "o",
    "◆": "@",
    "▲▴↑": "^",
    "▼▾↓": "v",
    "◀◂←≤⏎↵": "<",
    "▶▸→≥": ">",
    "⚑": "F",
    "✗×☑": "x",  # noqa: RUF001 - it is the sign that looks like an x
    "“”": '"',
    "▀": " ",
}
_TABLE = {ord(symbol): stand_in for symbols, stand_in in _STAND_INS.items() for symbol in symbols}


class AsciiFilter(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            each if each.text.isascii() else Segment(each.text.translate(_TABLE), each.style)
            for each in segments
        ]
