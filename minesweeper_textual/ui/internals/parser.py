"""Textual's table of key names can be reached only through its private parser."""

from textual._xterm_parser import XTermParser

__all__ = ["XTermParser"]
