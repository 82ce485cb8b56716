"""Games and layouts as bytes and text."""
