"""One player's session, and its saving. The screen and line play share it."""
