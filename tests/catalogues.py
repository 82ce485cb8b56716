"""Brings the catalogues up to date with the source: ``python -m tests.catalogues``."""

from io import BytesIO

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from minesweeper_textual.language.translation import CATALOGUES, LANGUAGES
from tests.support.services import ROOT

TRANSLATED = [language for language in LANGUAGES if language != "en"]
KEYWORDS = dict.fromkeys(
    ("tr", "gettext_noop", "InputError", "ContradictionError", "NoLayoutError"), (1,)
)
KEYWORDS |= {"UnreadableRecordError": (1,), "trn": (1, 2), "trc": ((1, "c"), 2)}


def messages_in_source():
    template = Catalog()
    found = extract_from_dir(ROOT / "minesweeper_textual", keywords=KEYWORDS)
    for file, _, message, _, context in found:
        template.add(message, locations=[(file, None)], context=context)
    return template


def catalogue(language):
    path = CATALOGUES / f"{language}.po"
    return read_po(BytesIO(path.read_bytes())) if path.exists() else Catalog(language, fuzzy=False)


def compiled(messages):
    write_mo(buffer := BytesIO(), messages)
    return buffer.getvalue()


def update(language):
    messages = catalogue(language)
    messages.update(messages_in_source(), no_fuzzy_matching=True, update_creation_date=False)
    with (CATALOGUES / f"{language}.po").open("wb") as file:
        write_po(file, messages, width=100, ignore_obsolete=True, include_lineno=False)
    (CATALOGUES / f"{language}.mo").write_bytes(compiled(catalogue(language)))
    return [each.id for each in messages if each.id and not any(each.string or "")]


if __name__ == "__main__":
    for each in TRANSLATED:
        for missing in update(each):
            print(f"{each}: to translate: {missing!r}")
