"""Keeps a frame in line when the terminal and Rich disagree on the width of some text.

They differ on skin tones, joined emoji and many Indic scripts, and no two terminals quite agree.
"""

import re

from rich.cells import cell_len

_AGREED = (
    "\x00-\u02ff\u0370-\u0482\u048a-\u052f\u1e00-\u1fff\u2010-\u2027\u2190-\u22ff\u2500-\u25fc"
    "\u3000-\u3029\u3041-\u3096\u30a0-\u30ff\u4e00-\u9fff\uac00-\ud7a3\uff01-\uff60⚑✹✓✗🙂😎💥"
)
_DOUBTFUL = re.compile(f"[^{_AGREED}]")
_PIECES = re.compile(r"(\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07]*\x07|[\r\n])")
_SAVE, _RESTORE = "\x1b7", "\x1b8"


def pin_widths(frame: str) -> str:
    """After each doubtful piece of text, put the cursor where Rich expects it to be."""
    if not _DOUBTFUL.search(frame):
        return frame
    return "".join(
        _pinned(text) if _DOUBTFUL.search(text) else text for text in _PIECES.split(frame)
    )


def _pinned(text: str) -> str:
    if not (width := cell_len(text)):
        return ""
    blank = " " * width
    return f"{_SAVE}{blank}{_RESTORE}{_SAVE}{text.rstrip(' ')}{_RESTORE}\x1b[{width}C"
