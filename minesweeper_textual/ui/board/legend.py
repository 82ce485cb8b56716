"""The line that says what the colours of the odds mean."""

from textual.content import Content

from minesweeper_textual.art.palettes import HEAT_STEPS
from minesweeper_textual.ui.board.characters import GAUGE, IN_ASCII, CharacterPainter
from minesweeper_textual.ui.board.pictures import PicturePainter
from minesweeper_textual.ui.look.themes import css_colour


def odds_legend(painter: CharacterPainter | PicturePainter) -> Content:
    """A label for each step of risk, in that step's colour. It fits a phone."""
    palette = painter.palette
    steps, colours = [f"<{HEAT_STEPS[0]}", *(f"{each}+" for each in HEAT_STEPS)], palette.heat
    if isinstance(painter, CharacterPainter):
        steps = [bar + step for bar, step in zip(GAUGE, steps, strict=True)]
        colours = palette.odds
    labels = ["✓ 0%", *steps, "✹ 100%"]
    if isinstance(painter, CharacterPainter) and painter.ascii_only:
        labels = [label.translate(IN_ASCII) for label in labels]
    return Content().join(
        Content.styled(f" {label} ", f"{css_colour(palette.ink)} on {css_colour(colour)}")
        for label, colour in zip(labels, (palette.safe, *colours, palette.mine), strict=True)
    )
