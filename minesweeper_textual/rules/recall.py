"""When a learnt lesson comes due again. The intervals are those of the FSRS scheduler."""

from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from fsrs import Card, Rating, Scheduler, State

_SCHEDULER = Scheduler(
    learning_steps=(), relearning_steps=(), maximum_interval=365, enable_fuzzing=False
)


class Memory(NamedTuple):
    reviewed_at: datetime
    due_at: datetime
    stability: float
    difficulty: float

    def after(self, *, is_right: bool, moment: datetime) -> "Memory":
        """An answer counts once it is due. A wrong one counts sooner, but only once in a day."""
        is_lapse = not is_right and moment - self.reviewed_at >= timedelta(1)
        if moment < self.due_at and not is_lapse:
            return self
        card = Card(
            0, State.Review, None, self.stability, self.difficulty, self.due_at, self.reviewed_at
        )
        return _reviewed(card, Rating.Good if is_right else Rating.Again, moment)


def first_memory(moment: datetime, *, was_easy: bool = False) -> Memory:
    return _reviewed(Card(0), Rating.Easy if was_easy else Rating.Good, moment)


def _reviewed(card: Card, rating: Rating, moment: datetime) -> Memory:
    card, _ = _SCHEDULER.review_card(card, rating, moment.astimezone(UTC))
    assert card.stability is not None
    assert card.difficulty is not None
    return Memory(moment, card.due, card.stability, card.difficulty)
