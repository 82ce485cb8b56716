"""Turns the times at which a page saw its inputs into moments on this machine's clock."""

MOST_LAG_SECONDS = 1.0
"""How much shorter than the server saw it a game can be made, by a slow link or by a lie."""
_MOST_LEAD_SECONDS = 10.0
"""The other way, which only makes a game longer. It allows for a stall at the first click."""


class PageClock:
    """The two clocks are tied together at each input, until a game's clock runs.

    From then on the tie is held, so that the game's times differ just as the page's do.
    """

    def __init__(self) -> None:
        self.is_held = False
        self.was_overruled = False
        """Whether the latest input had to be timed by its arrival."""
        self._offset: float | None = None
        self._latest: float | None = None
        self._quickest = (float("inf"), 0.0)

    def hear(self, page_time: float, round_trip: float, arrival: float) -> None:
        """The inputs that follow happened at ``page_time``."""
        self._latest = page_time
        self._quickest = min(self._quickest[0], arrival - page_time), round_trip

    def moment_of(self, arrival: float) -> float:
        """Of an input that has just arrived. For a client that sends no times, its arrival."""
        if self._latest is None:
            return arrival
        if self._offset is None or not self.is_held:
            self._offset = arrival - self._latest
        moment = self._latest + self._offset
        self.was_overruled = not -_MOST_LEAD_SECONDS <= arrival - moment <= MOST_LAG_SECONDS
        return arrival if self.was_overruled else moment

    def start_from_screen(self) -> None:
        """For a clock that no input starts: the player's time runs from when they see the board."""
        if self._latest is not None:
            offset, round_trip = self._quickest
            self._offset = offset - min(round_trip, MOST_LAG_SECONDS / 2)

    def on_page(self, moment: float) -> float | None:
        return None if self._offset is None else moment - self._offset
