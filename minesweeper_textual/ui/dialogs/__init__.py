"""Dialogs: each asks one thing over a screen, and closes with the answer."""
