"""Reads a position from a screenshot. Only the modules inside load NumPy and Pillow."""

MAX_BYTES = 50_000_000
MAX_PIXELS = 36_000_000


def is_picture(data: bytes) -> bool:
    """Whether a file begins as a PNG or a JPEG does."""
    return data.startswith((b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff"))
