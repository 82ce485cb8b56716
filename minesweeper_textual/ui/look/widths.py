"""Which text takes a width that terminals and Rich all agree on.

They differ on skin tones, joined emoji and many Indic scripts, and no two terminals quite agree.
"""

import re
from unicodedata import category

from rich.cells import cell_len

_AGREED = (
    "\x00-\u02ff\u0370-\u0482\u048a-\u052f\u1e00-\u1fff\u2010-\u2027\u2190-\u22ff\u2500-\u25fc"
    "\u3000-\u3029\u3041-\u3096\u30a0-\u30ff\u4e00-\u9fff\uac00-\ud7a3\uff01-\uff60⚑✹✓✗🙂😎💥😮"
)
DOUBTFUL = re.compile(f"[^{_AGREED}]")
EMOJI = re.compile("[\u2190-\u2bff\ufe0f\U0001f000-\U0001faff]")
_SPACING_MARKS = {"Mc": 1, "Sk": 2}  # vowel signs, and skin tones


def room_for(text: str) -> int:
    """The most columns that any terminal is likely to take for it."""
    if not DOUBTFUL.search(text):
        return cell_len(text)
    return sum(cell_len(each) or _SPACING_MARKS.get(category(each), 0) for each in text)
