"""The error for anything that a person supplied."""


class InputError(ValueError):
    """Something typed, passed or loaded is unusable. The message names the cause.

    It keeps its sentence apart from the values that fill it, so that the edge can translate it.
    ``str`` is always English.
    """

    def __init__(self, *args: object, **values: object) -> None:
        self.sentence = str(args[0]) if args else ""
        self.values = values
        super().__init__(*([self.sentence.format(**values)] if values else args))


def excerpt(text: str, limit: int = 24) -> str:
    """Quote someone's text for a message: short, on one line, with control characters escaped."""
    return repr(text if len(text) <= limit else text[:limit] + "...")
