"""To mend a failure here, update the catalogues as docs/architecture.md says."""

import ast
import gettext
import pickle
import subprocess
import sys
import tomllib
from collections import Counter
from io import BytesIO
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.pofile import read_po

from minesweeper_textual.engine import BoardSize, InputError
from minesweeper_textual.language.faults import describe_error
from minesweeper_textual.language.translation import (
    CATALOGUES,
    LANGUAGES,
    speaking,
    tr,
    use_language,
)
from minesweeper_textual.names import RESERVED_NAMES
from minesweeper_textual.ui.input.commands import COMMANDS, Scope, commands_on
from tests.support.services import ROOT

TRANSLATED = [language for language in LANGUAGES if language != "en"]
BABEL = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["babel"]
KEYWORDS = [each.partition(":")[0] for each in BABEL["extract_messages"]["keywords"].split()]


def pybabel(*arguments):
    """Returns the file that the command writes."""
    command = [sys.executable, "-m", "babel.messages.frontend", "-q", *arguments]
    subprocess.run([*command, "-o", output := Path("output").absolute()], cwd=ROOT, check=True)
    return BytesIO(output.read_bytes())


def catalogue(language):
    return read_po(BytesIO((CATALOGUES / f"{language}.po").read_bytes()))


def fields(message):
    return {parts[1:] for parts in Formatter().parse(message) if parts[1] is not None}


@pytest.mark.parametrize("language", TRANSLATED)
def test_no_translation_is_missing_or_stale(language):
    wanted = {(each.context, each.id) for each in read_po(pybabel("extract")) if each.id}
    messages = [each for each in catalogue(language) if each.id]
    assert {(each.context, each.id) for each in messages} == wanted
    assert [each.id for each in messages if each.fuzzy or not any(each.string)] == []
    shipped = gettext.GNUTranslations(BytesIO((CATALOGUES / f"{language}.mo").read_bytes()))
    fresh = gettext.GNUTranslations(pybabel("compile", "-i", CATALOGUES / f"{language}.po"))
    assert shipped._catalog == fresh._catalog


@pytest.mark.parametrize("language", TRANSLATED)
def test_every_translation_has_the_values_of_its_message(language):
    for message in catalogue(language):
        english, forms = (
            (message.id[1], message.string)
            if message.pluralizable
            else (message.id, [message.string])
        )
        assert not english or [fields(form) for form in forms] == [fields(english)] * len(forms), (
            english
        )


def test_no_message_is_put_together_before_it_is_translated():
    built = [
        f"{path.name}:{node.lineno}"
        for path in (ROOT / "minesweeper_textual").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in KEYWORDS
        if any(isinstance(each, ast.JoinedStr | ast.BinOp) for each in node.args[:1])
    ]
    assert built == []


@pytest.mark.parametrize("language", TRANSLATED)
def test_nobody_can_take_the_word_for_a_player_with_no_name(language):
    with speaking(language):
        assert tr("Anonymous") in RESERVED_NAMES


def test_an_error_is_english_to_a_program_and_translated_at_the_edge():
    with speaking("zh"), pytest.raises(InputError, match="The width must be") as caught:
        BoardSize(0, 1, 0)
    with speaking("zh"):
        assert describe_error(pickle.loads(pickle.dumps(caught.value))).startswith(
            "宽度必须在 1 到 255"
        )
    assert str(InputError("{as} it is")) == describe_error(InputError("{as} it is")) == "{as} it is"


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("scope", Scope)
def test_no_screen_has_two_commands_of_one_name(language, scope):
    use_language(language)
    labels = Counter(tr(COMMANDS[name].label) for name in commands_on(scope))
    assert [label for label, count in labels.items() if count > 1] == []
