"""Proofs and hints: why a cell is safe or a mine, as facts that the edge puts into words."""
