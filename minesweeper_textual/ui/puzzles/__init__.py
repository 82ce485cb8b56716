"""Puzzles: Sprints, their results, and the profile that training follows."""
