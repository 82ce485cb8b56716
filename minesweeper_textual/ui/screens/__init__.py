"""One module for each screen that a player would name."""
