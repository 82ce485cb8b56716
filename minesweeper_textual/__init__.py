"""Minesweeper for the terminal and the browser.

The names in ``engine.__all__`` and ``solver.__all__`` are public. Everything else is internal.
"""

__version__ = "2.0.0"
