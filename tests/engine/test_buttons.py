import pytest

from minesweeper_textual.engine.buttons import Button, Buttons
from tests.support.games import SMALL, record_of

BUTTONS = {"l": Button.LEFT, "m": Button.MIDDLE, "r": Button.RIGHT}


def gesture(events):
    """A capital presses a button over a cell, and a small letter releases it."""
    board, buttons, clicks = record_of(SMALL, "o0").replay(), Buttons(), []
    for event in events.split():
        button, cell = BUTTONS[event[0].lower()], int(event[1:])
        pressing = event[0].isupper()
        click = buttons.press(button, board, cell) if pressing else buttons.release(button, cell)
        clicks += [f"{click.action}{click.cell}"] if click else []
    return " ".join(clicks), buttons, board


@pytest.mark.parametrize(
    ("events", "clicks"),
    [
        ("L15", ""),
        ("L15 l17", "o17"),
        ("L15 l-1", "o-1"),
        ("R16", "f16"),
        ("R16 r15", "f16"),
        ("L10 R16 r10 l10", "c10"),
        ("L10 R10 l11 r12", "c11"),
        ("R16 L10 l10 r10", "f16 c10"),
        ("R10 L10 l10 r10", "c10"),
        ("R10 r16", "f-1"),
        ("M10 m11", "c11"),
        ("L10 R10 r10 R11 r11 l11", "c10 c11"),
        ("l15", ""),
    ],
)
def test_mouse_rules(events, clicks):
    assert gesture(events)[0] == clicks


@pytest.mark.parametrize(
    ("events", "cell", "pressed"),
    [
        ("L15", 15, {15}),
        ("R15", 15, set()),
        ("M11", 11, {15, 16, 17}),
        ("L11", 11, {15, 16, 17}),
        ("L11 R11 r11", 11, set()),
    ],
)
def test_pressed_cells(events, cell, pressed):
    _, buttons, board = gesture(events)
    assert buttons.pressed_cells(board, cell, click_chords=True) == pressed
