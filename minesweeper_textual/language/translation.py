"""The language in use, and the functions that translate into it. A process has one at a time."""

import gettext
import locale
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

LANGUAGES = {"en": "English", "zh": "简体中文"}
"""Each language is listed under its own name, which is never translated."""
CATALOGUES = Path(__file__).with_name("catalogues")

_current = "en"


def current_language() -> str:
    return _current


def use_language(tag: str) -> None:
    """Takes ``zh``, ``zh-CN``, ``zh_CN.UTF-8`` and the like. An unknown one gives English."""
    global _current
    _current = language_of(tag) or "en"


@contextmanager
def speaking(tag: str) -> Iterator[None]:
    before = _current
    use_language(tag)
    try:
        yield
    finally:
        use_language(before)


def language_of(tag: str) -> str | None:
    """The language that we have for a locale or a browser's tag, if any."""
    first = re.split(r"[^a-z]", tag.strip().lower())[0]
    code = {"chinese": "zh", "english": "en"}.get(first, first)  # as Windows names them
    return code if code in LANGUAGES else None


def first_known_language(tags: list[str]) -> str:
    return next(filter(None, map(language_of, tags)), "en")


def system_language() -> str:
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(name):
            return first_known_language(value.split(":"))
    return first_known_language([locale.setlocale(locale.LC_CTYPE)])


def tr(message: str, /, **values: object) -> str:
    """Translate a whole sentence or label, and fill in its values."""
    return _filled(_catalogue(_current).gettext(message), values)


def trn(singular: str, plural: str, n: int, /, **values: object) -> str:
    """Translate the form that suits ``n``, which the message may show as ``{n}``."""
    return _filled(_catalogue(_current).ngettext(singular, plural, n), values | {"n": n})


def trc(context: str, message: str, /, **values: object) -> str:
    """Translate an English word that has two meanings, which ``context`` tells apart."""
    return _filled(_catalogue(_current).pgettext(context, message), values)


def gettext_noop(message: str) -> str:
    """Marks a message in a table for the catalogue. ``tr`` translates it when it is shown."""
    return message


def sentences(*parts: str) -> str:
    """Run whole sentences together. Not every language puts a space between them."""
    text = ""
    for part in filter(None, parts):
        text = trc("two sentences", "{first} {second}", first=text, second=part) if text else part
    return text


def _filled(message: str, values: dict[str, object]) -> str:
    return message.format(**values) if values else message


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    if language == "en":
        return gettext.NullTranslations()
    with (CATALOGUES / f"{language}.mo").open("rb") as file:
        return gettext.GNUTranslations(file)
