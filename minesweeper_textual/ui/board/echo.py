"""Tells our page where the board is, and what a press does to each kind of tile.

It is all in terms of what the player can see, so the page needs no rules and holds no mine.
"""

from functools import partial

from minesweeper_textual.art.case import Piece
from minesweeper_textual.art.look import Focus, Look
from minesweeper_textual.engine.buttons import Button
from minesweeper_textual.engine.moves import NO_CELL
from minesweeper_textual.engine.position import COVERED, FLAG, QUESTION
from minesweeper_textual.play.live_game import LiveGame
from minesweeper_textual.ui.board.cues import wanted_cues
from minesweeper_textual.ui.board.pointer import Pointer
from minesweeper_textual.ui.board.view import BoardView
from minesweeper_textual.ui.widgets.status_bar import StatusBar

_NUMBERS = {Button.LEFT: 0, Button.MIDDLE: 1, Button.RIGHT: 2}  # as a mouse report gives them


def echo_for(
    game: LiveGame, view: BoardView, pointer: Pointer, status: StatusBar
) -> dict[str, object]:
    app, viewport = view.app, view.viewport
    artist, introduce, preferences = app.artist, app.output.introduce, app.account.preferences
    assert artist is not None

    def tile(shown: int, focus: Focus | None = None) -> int:
        return introduce(artist.tile(Look(shown, focus=focus), *viewport.tile))

    piece = partial(artist.piece, is_framed=status.is_framed)
    face, timer = status.face.region, status.timer
    zero = game.zero and app.page.clock.on_page(game.zero)
    anxious = piece(Piece.button, *face.size, "anxious", is_down=False) if face else []
    digit = (timer.digit_width(3), timer.size.height)
    return {
        "corner": [view.region.x + viewport.side, view.region.y + viewport.frame],
        "cells": [viewport.columns, viewport.rows],
        "tile": [*viewport.tile],
        "scroll": [viewport.left, viewport.top],
        "pushable": [COVERED, QUESTION],
        "pushed": tile(COVERED, Focus.PRESSED),
        "chording": [*range(1, COVERED)] if preferences.click_chords else [],
        "flagging": {
            COVERED: tile(FLAG),
            FLAG: tile(QUESTION if preferences.question_marks else COVERED),
            QUESTION: tile(COVERED),
        },
        "flag": FLAG,
        "cues": wanted_cues(preferences),
        "onCovered": [_NUMBERS[pointer.on_covered[button]] for button in _NUMBERS],
        "isKeyed": view.hover == NO_CELL and [view.cursor],
        "face": [*face.offset, introduce(anxious)] if face else None,
        "clock": {
            "zero": round(1000 * zero),
            "at": [timer.region.right - 1 - 3 * digit[0], timer.region.y],
            "digits": [introduce(piece(Piece.display, *digit, 0, each)) for each in "0123456789"],
        }
        if zero and timer.region and preferences.shows_clock
        else None,
    }
