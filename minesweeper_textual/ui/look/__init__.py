"""Colours, symbols and lined-up text."""
