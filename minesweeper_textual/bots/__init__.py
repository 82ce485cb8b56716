"""Bots, and the trials in which they play against the solver."""
