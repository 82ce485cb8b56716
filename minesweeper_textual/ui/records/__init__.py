"""Ended games: the leaderboards, the history and progress."""
