"""Ended games: the history, and single games with their records."""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from itertools import count
from typing import NamedTuple

from minesweeper_textual import storage
from minesweeper_textual.analysis.review import Review
from minesweeper_textual.analysis.verdicts import MISTAKES
from minesweeper_textual.club.access import Access
from minesweeper_textual.club.pages import PAGE_SIZE, Page
from minesweeper_textual.club.races import Races
from minesweeper_textual.coach.exercises import Exercise
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.layout import Mode
from minesweeper_textual.engine.position import Position
from minesweeper_textual.engine.record import Origin, Record
from minesweeper_textual.formats.replay import Replay
from minesweeper_textual.formats.stored import UnreadableRecordError, decode_record
from minesweeper_textual.play import clock
from minesweeper_textual.rules.entries import Entry, Standing
from minesweeper_textual.rules.ranking import Leaderboard
from minesweeper_textual.rules.rivals import next_above
from minesweeper_textual.rules.schedule import GRACE_MINUTES
from minesweeper_textual.rules.sitting import Sitting
from minesweeper_textual.storage.values import HOST, Listing, PastGame

_READ_AT_ONCE = 500
_DRILLED_GAMES = 50
_DRILL_LENGTH = 10
_MOST_DRILLED_FROM_ONE_GAME = 3


class Win(NamedTuple):
    entry: Entry
    record: Record | None
    """None while it would give away a daily board."""

    @property
    def replay(self) -> Replay:
        if self.record is None:
            raise InputError(
                "This board is shown {count} minutes after its day ends.", count=GRACE_MINUTES
            )
        return PastGame(self.entry, self.record).replay


class Games(Access):
    def ids(self, listing: Listing, limit: int, *, own: bool) -> list[int]:
        """The viewer's ``own``, or else everyone's as the host sees them."""
        self._complete_history(self.viewer_id if own else None)
        return self._read(
            storage.history.ended_ids, self.viewer_id if own else HOST, listing, limit
        )

    def unfinished(self, skipped: Collection[str]) -> tuple[tuple[str, bytes], ...]:
        """The viewer's, in any window, as uids and stored records."""
        return self._read(storage.players.saved_games, self.viewer_id, skipped)

    def entries(self, ids: list[int], on_damage: Callable[[int], object]) -> Iterator[Entry]:
        """A few at a time, so that a long list is never all in memory."""
        for start in range(0, len(ids), _READ_AT_ONCE):
            few = ids[start : start + _READ_AT_ONCE]
            found = self._read(storage.entries.by_id, HOST, few)
            for game_id in few:
                if game_id in found:
                    yield found[game_id]
                else:
                    on_damage(game_id)

    def page(self, listing: Listing, number: int) -> Page[Entry]:
        own_id, offset = self.viewer_id, number * PAGE_SIZE
        self._complete_history(own_id)
        entries = self._read(storage.history.ended_games, own_id, PAGE_SIZE + 1, offset, listing)
        return Page(entries[:PAGE_SIZE], number, len(entries) > PAGE_SIZE)

    def get(self, game_id: int) -> PastGame:
        """A visitor may ask for any id, but sees only their own games and listed wins."""
        game = self._read(storage.history.past_game, self.viewer_id, game_id, clock.utc_now())
        if self._is_visitor and not (game.entry.ranked or game.entry.player_id == self.viewer_id):
            raise InputError("There is no game {id}.", id=game_id)
        return game

    def ended(self, game_id: int) -> tuple[PastGame, Standing]:
        """A game that the viewer played on the game screen, and its place now."""
        game = self.get(game_id)
        standing = self._read(storage.results.standing_now, game.uid)
        is_own = game.entry.player_id == self.viewer_id
        if not (standing and is_own) or game.entry.origin in (Origin.IMPORT, Origin.RACE):
            raise InputError("There is no game {id}.", id=game_id)
        return game, standing

    def sitting(self, board: Leaderboard) -> Sitting:
        def newest_first() -> Iterator[Entry]:
            for number in count():
                yield from (page := self.page(Listing(), number)).entries
                if not page.has_more:
                    return

        return Sitting.on(board, newest_first(), clock.utc_now())

    def listed_win(self, game_id: int) -> Win:
        """A game that a leaderboard shows."""
        if not (entry := self._read(storage.history.listed_win, game_id)):
            raise InputError("No leaderboard has that game.")
        try:
            return Win(entry, self.get(game_id).record)
        except UnreadableRecordError:
            raise
        except InputError:  # Its daily board has not closed.
            return Win(entry, None)

    def shared_win(self, uid: str) -> Win:
        """The listed win that a share link names."""
        game_id = self._read(storage.history.id_of, uid) if uid.isalnum() else None
        return self.listed_win(game_id or 0)

    def share_path(self, game_id: int) -> str:
        """A game's uid is random, and unlike its id is never given to another after a restore."""
        return f"win/{self._read(storage.history.uid_of, game_id)}"

    def site(self) -> str | None:
        """The address of the latest server."""
        return self._read(storage.races.site)

    def link_to(self, replay: Replay, site: str | None) -> str:
        """Empty if it has no page. With no ``site``, the latest server's is used."""
        if not (site := site or self.site()):
            return ""
        if replay.game_id and self._read(storage.history.listed_win, replay.game_id):
            return site + self.share_path(replay.game_id)
        return f"{site}daily/{replay.record.day}" if replay.record.day else ""

    def own_entries(self, ids: list[int]) -> list[Entry]:
        return self._read(storage.history.own_entries, self.viewer_id, ids)

    def delete(self, ids: list[int]) -> None:
        self._account.write(storage.results.delete_games, ids)

    def fastest_win(self, *leaderboards: Leaderboard) -> PastGame | None:
        """The viewer's, ranked or imported."""
        game_id = self._read(storage.history.fastest_id, self.viewer_id, leaderboards)
        return self.get(game_id) if game_id else None

    def ghost(self, leaderboard: Leaderboard, whom: str) -> PastGame | None:
        """The viewer's best, if nobody is above, or the game is closed, gone or of another size."""
        with suppress(ValueError):
            if (picked := self.get(int(whom))).record.size == leaderboard.size:
                return picked
        bests = self._read(storage.rankings.bests, leaderboard) if whom == "next" else []
        if above := next_above(bests, self.viewer_id):
            with suppress(InputError):
                return self.get(above.game_id)
        other_modes = (Leaderboard(leaderboard.size, mode) for mode in Mode)
        return self.fastest_win(leaderboard) or self.fastest_win(*other_modes)

    def recent_mistakes(self) -> list[Exercise]:
        """A drill's worth, newest first."""
        # A game that went on after an undo repeats its mistakes, so each position is taken once.
        found: dict[Position, Exercise] = {}
        for data in self._read(storage.history.recent_records, self.viewer_id, _DRILLED_GAMES):
            with suppress(UnreadableRecordError):
                review = Review.analysed(decode_record(data))
                latest = review.steps_judged(MISTAKES)[::-1][:_MOST_DRILLED_FROM_ONE_GAME]
                found |= {each.position: each for each in map(review.drill, latest)}
            if len(found) >= _DRILL_LENGTH:
                break
        return list(found.values())[:_DRILL_LENGTH]

    def _complete_history(self, player_id: int | None) -> None:
        Races(self._database, self._viewer).complete_history(player_id)
