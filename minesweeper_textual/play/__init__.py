"""What the screen and line play share: starting, saving, finishing and ranking a game."""
