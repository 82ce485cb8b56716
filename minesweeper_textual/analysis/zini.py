"""ZiNi: the clicks that a good flagger needs for a layout, by the usual greedy rule."""

from heapq import heapify, heappop, heappush

from minesweeper_textual.analysis.statistics import openings_and_islands
from minesweeper_textual.engine.board import Board
from minesweeper_textual.engine.geometry import Cell, neighbours
from minesweeper_textual.engine.layout import Layout
from minesweeper_textual.engine.moves import Action, Move
from minesweeper_textual.engine.position import COVERED


def zini(layout: Layout) -> int:
    """Chord the number that gains most while any gains; else open the first unit of 3BV.

    "First", and ties, go down each column, from the left.
    """
    size, mines = layout.size, layout.mines
    board, around = Board(size, layout), neighbours(size)
    cells = board.cells
    openings, islands = openings_and_islands(layout)
    unit_of = {cell: zeros[0] for zeros in openings for cell in zeros}
    unit_of |= {cell: cell for island in islands for cell in island}
    in_order = [cell for col in range(size.width) for cell in range(col, size.area, size.width)]
    place = {
        cell: at for at, cell in enumerate(in_order) if cell not in mines and layout.numbers[cell]
    }

    def loss(number: Cell) -> int:
        covered = [cell for cell in around[number] if cells[cell] == COVERED]
        units = {unit_of[cell] for cell in covered if cell in unit_of}
        must_open = cells[number] == COVERED and number not in unit_of
        return len(mines.intersection(covered)) + 1 + must_open - len(units)

    def click(action: Action, cell: Cell) -> None:
        changed = [] if board.is_over else board.apply(Move(action, cell))
        for number in {*changed, *(other for each in changed for other in around[each])}:
            if number in place:
                heappush(best, (loss(number), place[number], number))

    best = [(loss(number), at, number) for number, at in place.items()]
    heapify(best)
    unopened_units = (cell for cell in in_order if cell in unit_of and cells[cell] == COVERED)
    while not board.is_over:
        while best and best[0][0] != loss(best[0][2]):
            heappop(best)  # it has changed since, and was queued again
        if best and best[0][0] <= 0:
            number = best[0][2]
            for cell in (number, *mines.intersection(around[number])):
                if cells[cell] == COVERED:
                    click(Action.FLAG if cell in mines else Action.OPEN, cell)
            click(Action.CHORD, number)
        else:
            click(Action.OPEN, next(unopened_units))
    return len(board.moves)
