"""Text that changes often, without a new layout or a needless repaint."""

from textual.content import Content
from textual.widget import Widget


class Line(Widget):
    """Never reads markup, so any text is safe to show."""

    ALLOW_SELECT = False

    def __init__(self, text: str | Content = "", *, name: str = "") -> None:
        super().__init__(classes=name)
        self.text = Content(text) if isinstance(text, str) else text

    def show(self, text: str | Content) -> None:
        content = Content(text) if isinstance(text, str) else text
        if not content.is_same(self.text):
            self.text = content
            self.refresh()

    def render(self) -> Content:
        return self.text
