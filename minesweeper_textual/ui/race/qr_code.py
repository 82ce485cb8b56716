"""A link's QR code, black on white whatever the theme."""

from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget

from minesweeper_textual.formats.qr import qr_lines


class QrCode(Widget):
    _lines: tuple[str, ...] = ("",)

    def show(self, link: str | None, room: Size) -> None:
        """It is hidden with no link, or where it would be cut."""
        lines = qr_lines(link) if link else self._lines
        self.display = bool(link) and len(lines[0]) <= room.width and len(lines) <= room.height
        if lines != self._lines:
            self._lines = lines
            self.refresh(layout=True)

    def get_content_width(self, container: Size, viewport: Size) -> int:
        return len(self._lines[0])

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._lines)

    def render(self) -> Content:
        return Content.styled("\n".join(self._lines), "#ffffff on #000000")
