"""The error for anything that a person supplied."""


class InputError(ValueError):
    """Something typed, passed or loaded is unusable. The message names the cause."""


def excerpt(text: str, limit: int = 24) -> str:
    """Quote someone's text for a message: short, on one line, with control characters escaped."""
    return repr(text if len(text) <= limit else text[:limit] + "...")
