"""Every use of a private name of Textual or Rich, each with its reason.

``tests/ui/test_internals.py`` fails if one is renamed, is no longer called, or is used elsewhere.
"""
