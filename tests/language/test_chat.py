import unicodedata

import pytest
from markdown_it import MarkdownIt

from minesweeper_textual.language.chat import escaped, standings_text

NAMES = [
    *("@everyone *x*", "<!channel>", "<@U123>", "#general", "~town-square", "&lt;!here&gt;"),
    *("_a_ ~~b~~ `c`", "[a](b)", "![a](b)", "a|b", "$x$", "a\\", "```", ":tada:", ";)"),
    *("https://a.example", "a.example", "- a", "+ a", "1. a", "2) a", "> a", "# a", "/leave"),
]


@pytest.mark.parametrize("name", NAMES)
def test_a_name_means_nothing_to_a_chat_and_reads_the_same(name):
    safe = escaped(name)
    assert safe != name == unicodedata.normalize("NFKC", safe)
    assert not set(safe) & set("@#*_~`<>&|")
    assert MarkdownIt("commonmark").enable("strikethrough").render(safe) == f"<p>{safe}</p>\n"


@pytest.mark.parametrize(
    "text", ["Ada", "Jean-Luc O'Neil", "(guest) 李雷", "12.345 s", "Expert: 3"]
)
def test_ordinary_text_is_left_alone(text):
    assert escaped(text) == text


def test_standings_keep_a_shared_place():
    rows = [(1, "Ada", "2 pts"), (1, "@all", "2 pts"), (None, "Cy", "")]
    assert standings_text("Cup", rows) == "Cup\n1 · Ada · 2 pts\n1 · \uff20all · 2 pts\nCy"
