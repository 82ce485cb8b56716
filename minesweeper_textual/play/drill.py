"""Positions from a player's own recent mistakes."""

from collections.abc import Iterator

from minesweeper_textual.analysis.review import Puzzle, Review
from minesweeper_textual.analysis.verdicts import MISTAKES
from minesweeper_textual.formats.stored import UnreadableRecordError, decode_record
from minesweeper_textual.play.account import Account
from minesweeper_textual.storage import history

_RECENT_GAMES = 50
_MOST_FROM_ONE_GAME = 3


def recent_mistakes(account: Account) -> Iterator[Puzzle]:
    """Newest first. Each game is analysed only when its turn comes."""
    served = set()  # a game that went on after an undo repeats the mistakes of its lost self
    for data in account.read(history.recent_records, _RECENT_GAMES):
        try:
            review = Review(decode_record(data))
        except UnreadableRecordError:
            continue
        mistakes = [i for i in review.analyse() if review.judgements[i].verdict in MISTAKES]
        for puzzle in map(review.puzzle, mistakes[::-1][:_MOST_FROM_ONE_GAME]):
            if puzzle.position not in served:
                served.add(puzzle.position)
                yield puzzle
