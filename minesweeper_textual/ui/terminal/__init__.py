"""Between Textual and a real terminal: its bytes in, its frames out, and its signals."""
