"""Widgets. They draw what they are given, and hold no rules."""
