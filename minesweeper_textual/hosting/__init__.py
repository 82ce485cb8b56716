"""Runs the game for other people: a process for each visitor, and the ways in."""
