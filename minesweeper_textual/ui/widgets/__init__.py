"""Widgets that several features use. They draw what they are given, and hold no rules."""
