"""The player's choices: settings, theme, keys and linked devices."""
