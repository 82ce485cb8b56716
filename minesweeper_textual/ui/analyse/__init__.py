"""The analysis board, and the puzzle that a position's link opens."""
