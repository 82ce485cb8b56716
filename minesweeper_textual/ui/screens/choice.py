"""Asks for one of a list."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from textual.content import Content
from textual.widget import Widget
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from minesweeper_textual.language.translation import tr
from minesweeper_textual.ui.screens.dialog import Dialog, text

T = TypeVar("T")


class ChoiceDialog(Dialog[T]):
    def __init__(self, title: str, labels: Mapping[T, str], introduction: str = "") -> None:
        super().__init__(title, close=tr("Cancel"))
        self._labels, self._introduction = labels, introduction

    def body(self) -> Iterable[Widget]:
        if self._introduction:
            yield text(self._introduction, "introduction")
        rows = (Option(self.for_a_finger(Content(label))) for label in self._labels.values())
        yield OptionList(*rows, compact=True)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.finish(list(self._labels)[event.option_index])
