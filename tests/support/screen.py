"""Reads an ``--ascii`` board off an emulated screen, as a player would."""

import re

from rich.cells import cell_len

from minesweeper_textual.solver import Position, best_move


class Display:
    """For anything that has ``lines``. ``find_board`` needs a fresh board."""

    across, down = 2, 1

    @property
    def text(self):
        return "\n".join(self.lines)

    def clock_has_run(self):
        """Any second will do, since a busy machine may skip the first."""
        return re.search(r"\b(?!0:00)\d+:\d\d[ |│─╮]*$", self.text, re.MULTILINE)

    def find(self, words):
        """The column and row of the first character of some text."""
        y = next(y for y, line in enumerate(self.lines) if words in line)
        return cell_len(self.lines[y].partition(words)[0]), y

    def find_board(self):
        rows = [y for y, line in enumerate(self.lines) if "#" in line]
        self.left, self.top = self.find("#")
        first = self.lines[self.top]
        self.width, self.height = first.count("#"), len(rows)
        self.across = first.find("#", self.left + 1) - self.left if self.width > 1 else 1
        self.down = rows[1] - rows[0] if self.height > 1 else 1

    def point_of(self, row, col):
        return self.left + self.across * col, self.top + self.down * row

    @property
    def grid(self):
        rows = self.lines[self.top :: self.down][: self.height]
        cells = (line[self.left :: self.across][: self.width] for line in rows)
        return "\n".join(row.replace(" ", ".") for row in cells)

    def best_move(self, mines):
        return best_move(Position.parse(self.grid, mines))

    def is_open(self, row, col):
        """Whether a click has been painted in full, in a game where no flag has been placed."""
        if re.search("You won|You lost", self.text):
            return True
        grid = self.grid.split()
        blanks = [(r, c) for r, line in enumerate(grid) for c, x in enumerate(line) if x == "."]
        # A pressed cell is blank too, but unlike a zero it has covered neighbours.
        around_blanks = "".join(
            line[max(c - 1, 0) : c + 2] for r, c in blanks for line in grid[max(r - 1, 0) : r + 2]
        )
        return grid[row][col] != "#" and "#" not in around_blanks and "F" not in self.grid
