"""Text that changes often, without a new layout or a needless repaint."""

from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget

from minesweeper_textual.ui.look.text import needs_own_breaks, wrapped


class Line(Widget):
    """Never reads markup, so any text is safe to show."""

    def __init__(self, text: str | Content = "", *, name: str = "", grows: bool = False) -> None:
        """One that ``grows`` asks for a new layout when its text needs more or fewer rows."""
        super().__init__(classes=name)
        self._grows = grows
        self.text = Content(text) if isinstance(text, str) else text

    def show(self, text: str | Content) -> None:
        content = Content(text) if isinstance(text, str) else text
        if not content.is_same(self.text):
            rows, self.text = self._rows, content
            self.refresh(layout=rows != self._rows)

    @property
    def _rows(self) -> int:
        return self.get_content_height(self.size, self.size, self.size.width) if self._grows else 0

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        """Its own lines, or as many as they wrap to if its style says so."""
        if self.styles.text_wrap == "nowrap":
            return self.text.plain.count("\n") + 1
        return max(len(wrapped(self.text, max(width, 2))), 1)

    def render(self) -> Content:
        return self.broken(self.text)

    def broken(self, text: Content) -> Content:
        if self.styles.text_wrap == "nowrap" or not needs_own_breaks(text):
            return text
        return Content("\n").join(line.rstrip() for line in wrapped(text, max(self.size.width, 2)))
