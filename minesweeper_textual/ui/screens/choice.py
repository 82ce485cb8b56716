"""Asks for one of a list."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from textual.content import Content
from textual.widget import Widget
from textual.widgets import OptionList

from minesweeper_textual.language.translation import tr
from minesweeper_textual.ui.screens.dialog import Dialog, text

T = TypeVar("T")


class ChoiceDialog(Dialog[T]):
    def __init__(self, title: str, labels: Mapping[T, str], introduction: str = "") -> None:
        super().__init__(title, choose=tr("Choose"), close=tr("Cancel"))
        self._labels: dict[T, str] = {}
        self._introduction, self._list = introduction, OptionList(compact=True)
        self.offer(labels)

    def offer(self, labels: Mapping[T, str]) -> None:
        self._labels |= labels
        self._list.add_options(self.for_a_finger(Content(label)) for label in labels.values())
        self._list.highlighted = self._list.highlighted or 0

    def body(self) -> Iterable[Widget]:
        if self._introduction:
            yield text(self._introduction, "introduction")
        yield self._list

    def key_space(self) -> None:
        if self._list.has_focus:
            self.action_choose()

    def action_choose(self) -> None:
        self._list.action_select()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.finish(list(self._labels)[event.option_index])
