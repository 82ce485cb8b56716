"""Text for a chat, in which nothing that a player wrote can ping anyone or format anything.

Slack has no escape character, and Mattermost sees through invisible ones. So each character that
means something to either is swapped for its full-width twin, which reads the same.
"""

import re
from collections.abc import Iterable, Sequence

_TO_FULL_WIDTH = 0xFEE0
_MEANINGFUL = re.compile(
    r"""
      [@#*_~`<>&\[\]|\\$]  # mentions, channels, styles, links, entities, tables and formulas
    | [:;=](?!\s)         # emoji, smileys and the scheme of an address
    | \.(?=[^\W\d])       # a domain, which would become a link
    | ^[-+/]              # a list, or a slash command
    | (?<=\d)[.)](?!\S)   # a numbered list
    """,
    re.VERBOSE,
)


def escaped(text: str) -> str:
    """The text on one line, safe anywhere in a message to Slack or Mattermost."""
    return _MEANINGFUL.sub(lambda mark: chr(ord(mark[0]) + _TO_FULL_WIDTH), " ".join(text.split()))


def standings_text(title: str, rows: Iterable[Sequence[object]]) -> str:
    """A line for each row. It is no numbered list, since a chat would renumber a shared place."""
    lines = (" · ".join(escaped(str(cell)) for cell in row if cell) for row in rows)
    return "\n".join([escaped(title), *lines])
