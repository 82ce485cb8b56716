"""A race between its rounds: the lobby, the bars of those still playing, and the standings."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult
from textual.containers import Container, Vertical, VerticalScroll
from textual.content import Content
from textual.geometry import Size

from minesweeper_textual.codes import race_code
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.engine.record import Record
from minesweeper_textual.formats.replay import Replay
from minesweeper_textual.language import races as words
from minesweeper_textual.language.faults import not_recorded
from minesweeper_textual.language.labels import player_name
from minesweeper_textual.language.translation import sentences, tr
from minesweeper_textual.rules.races import Participation, Phase, RaceState, Turn
from minesweeper_textual.storage.values import SeatChange
from minesweeper_textual.ui.input.commands import Actions, Scope
from minesweeper_textual.ui.race.panels import NextStep, OwnResults, QrCode
from minesweeper_textual.ui.race.racer_list import RacerList
from minesweeper_textual.ui.race.round import RoundScreen
from minesweeper_textual.ui.race.words import race_advice, race_keys, rounds_to_review
from minesweeper_textual.ui.routes import GameReview, Race
from minesweeper_textual.ui.screens.base import BaseScreen
from minesweeper_textual.ui.screens.choice import ChoiceDialog
from minesweeper_textual.ui.screens.confirm import confirm
from minesweeper_textual.ui.screens.copy import copy_and_show
from minesweeper_textual.ui.screens.prompt import name_dialog
from minesweeper_textual.ui.widgets.background import BackgroundJob
from minesweeper_textual.ui.widgets.line import Line
from minesweeper_textual.ui.widgets.podium import Podium

_LOOK_SECONDS = 1.0
_PLAYERS_FOR_EACH_TURN = 16
_ROWS_BESIDE_QR, _COLUMNS_BESIDE_QR = 5, 36


class RaceScreen(BaseScreen):
    """It follows the race for the round's screen too, and opens that over whatever is there."""

    SCOPE = Scope.RACE
    VERTICAL_BREAKPOINTS = [(0, "short"), (22, "medium")]  # noqa: RUF012

    def __init__(self, code: str) -> None:
        super().__init__()
        self._code, self._races = race_code(code), self.app.club.races
        self._state: RaceState | None = None
        self._round: RoundScreen | None = None
        self._turn_played: Turn | None = None
        self._turn_opened: Turn | None = None
        self._turns = 0
        self._refusal = self._fault = self._notice = ""
        self._title = Line(self._name_of_race, name="title", grows=True)
        self._next, self._own, self._podium = NextStep(), OwnResults(), Podium()
        self._racers, self._qr, self._links = RacerList(), QrCode(), Line(name="links", grows=True)
        self._qr.display = False
        self._list = VerticalScroll(self._racers, classes="racers", can_focus=False)
        self._body = VerticalScroll(classes="body", can_focus=False)
        self._looking = BackgroundJob(self, self._show_fault)
        self._doing = BackgroundJob(self)

    @property
    def route(self) -> Race:
        return Race(self._code)

    @property
    def is_active_by_itself(self) -> bool:
        """The next round may be started at any moment, except in a cup."""
        return not (self._state and self._state.phase in (Phase.OPEN, Phase.FINISHED))

    def compose(self) -> ComposeResult:
        yield self._title
        with self._body:
            yield Vertical(self._next, self._podium, self._list, classes="main")
            yield Vertical(self._own, Container(self._qr), classes="beside")
        yield from (self._links, self.key_bar)

    def on_mount(self) -> None:
        self.set_interval(_LOOK_SECONDS, self._look_in_turn)
        self._redraw()
        self._look()

    def on_resize(self) -> None:
        self._redraw()

    def on_screen_resume(self) -> None:
        self._look()

    def follow_names(self) -> None:
        """A player who was refused for being hidden may have been shown again."""
        if self._refusal:
            self._state, self._refusal = None, ""
            self._look()

    def label_of(self, command: str) -> str:
        return self._keys().get(command, "")

    def say(self, notice: str) -> None:
        self._notice = notice
        self._redraw()

    def offers(self, command: str) -> bool:
        is_the_races = command in ("start_round", "remove_player", "end_race", "sit_out", "review")
        return command in self._keys() if is_the_races else super().offers(command)

    def commands(self) -> Actions:
        return super().commands() | {
            "up": lambda: self._list.scroll_up(animate=False),
            "down": lambda: self._list.scroll_down(animate=False),
            "start_round": self._start_round,
            "sit_out": self._toggle_sitting_out,
            "remove_player": self._remove_player,
            "end_race": self._end_race,
            "copy": self.action_copy,
            "copy_standings": self._copy_standings,
            "review": self._review,
        }

    def _start_round(self) -> None:
        """In a cup, it starts only this player's next board."""
        if not (self._state and self._state.plan.is_cup):
            self._do(self._races.start_round)
        elif not self._doing.is_busy:  # What is on show may be older than the last board's result.
            self._doing.run(self._read_after_writes, self._play_turn)

    def _read_after_writes(self) -> RaceState:
        self.app.account.wait_for_writes()
        return self._races.state(self._code)

    def _play_turn(self, state: RaceState) -> None:
        if (
            (turn := state.turn_of(self.app.account.id))
            and turn != self._turn_played
            and not self._round
        ):
            self._turn_opened, self._round = turn, RoundScreen(state, turn)
            self.app.call_later(self._open_round, self._round)

    def _copy_standings(self) -> None:
        if state := self._state:
            link = [self._link] if self._link and state.phase is not Phase.FINISHED else []
            copy_and_show(self.app, "\n".join([words.standings_for_chat(state), *link]))

    def _toggle_sitting_out(self) -> None:
        seat = Participation.SITTING_OUT if self._seat is Participation.IN else Participation.IN
        self._do(partial(self._races.change_seat, seat=seat))

    def _remove_player(self) -> None:
        def confirm(player_id: int | None) -> None:
            if player_id is not None:
                question = tr("Remove {name} from this race for good?", name=others[player_id])
                self._confirm(question, partial(self._races.remove, player_id=player_id))

        names, own_id = self._state.names if self._state else {}, self.app.account.id
        others = {each: player_name(name) for each, name in names.items() if each != own_id}
        self.app.push_screen(ChoiceDialog(tr("Remove a player"), others), confirm)

    @property
    def is_free_for_news(self) -> bool:
        return False  # News of another race would take the place of this one's advice.

    def _end_race(self) -> None:
        question = tr("End it now, with the standings as they are?")
        if self._state and self._state.is_live:
            question = sentences(question, tr("The round under way is not scored."))
        self._confirm(question, self._races.finish)

    def action_copy(self) -> None:
        copy_and_show(self.app, self._link or self._code)

    def _review(self) -> None:
        def review(record: Record | None) -> None:
            if record and self.is_active:
                self.app.navigator.open(GameReview(Replay(record, account.name, None)))

        def read(number: int | None) -> None:
            if number:
                self._doing.run(
                    partial(self._races.ended_record, self._code, number, account.id), review
                )

        account = self.app.account
        played = rounds_to_review(self._state, account.id) if self._state else {}
        if len(played) > 1:
            self.app.push_screen(ChoiceDialog(tr("Review"), played), read)
        else:
            read(next(iter(played), None))

    def may_leave(self) -> bool:
        async def ask() -> None:
            await self.close_screens_above()
            self.go_back()

        if self._is_taking_part:
            self.app.call_later(ask)
        return not self._is_taking_part

    def go_back(self) -> None:
        def leave() -> None:
            if self._is_taking_part:  # so that no round waits for them
                self.app.account.send(SeatChange(self._code, Participation.LEFT))
            self.call_later(super(RaceScreen, self).go_back)

        if self._is_taking_part:
            question = tr("Leave the race? You will miss each round until you join it again.")
            confirm(self.app, self._name_of_race, question, leave)
        else:
            leave()

    @property
    def _name_of_race(self) -> str:
        return words.race_title(self._code, self._state.plan if self._state else None)

    @property
    def _seat(self) -> Participation | None:
        return self._state.seats.get(self.app.account.id) if self._state else None

    @property
    def _is_taking_part(self) -> bool:
        return self._seat is Participation.IN and self.is_active_by_itself

    @property
    def _site(self) -> str | None:
        return self.app.client.site or (self._state.site if self._state else None)

    @property
    def _link(self) -> str | None:
        invitation = self._state.invitation if self._state else None
        return self._site and words.race_link(self._site, self._code, invitation)

    def _ask_name_and_join(self) -> None:
        def join(_: object = None) -> None:
            if self.app.account.name:
                joining.run(lambda: self._races.join(self._code), lambda _: self._look())
            else:
                self.call_later(self.go_back)

        joining = BackgroundJob(self, self._show_refusal)
        if self.app.account.name:
            join()
        else:
            prompt = tr("Your name for {race}:", race=self._name_of_race)
            self.app.push_screen(name_dialog(self.app.account, prompt), join)

    def _confirm(self, question: str, deed: Callable[[str], object]) -> None:
        confirm(self.app, self._name_of_race, question, partial(self._do, deed))

    def _do(self, deed: Callable[[str], object]) -> None:
        def do_and_look() -> RaceState:
            deed(self._code)
            return self._races.state(self._code)

        if not self._doing.is_busy:
            self._notice = ""
            self._doing.run(do_and_look, self._follow)

    def _look_in_turn(self) -> None:
        """Those still playing in a large race look less often, to leave the machine to clicks."""
        self._turns += 1
        crowd = len(self._state.names) if self._state and self._round else 0
        if self._turns % (1 + crowd // _PLAYERS_FOR_EACH_TURN) == 0:
            self._look()

    def _look(self) -> None:
        if not self._looking.is_busy:
            self._looking.run(partial(self._races.state, self._code), self._follow)

    def _follow(self, state: RaceState) -> None:
        before, self._state, self._fault = self._state, state, ""
        if before is None and state.phase is not Phase.FINISHED:
            self._ask_name_and_join()
        if before and (before.phase, len(before.names)) != (state.phase, len(state.names)):
            self._notice = ""
        own_id = self.app.account.id
        if own_id not in state.names:
            self._turn_opened = None
        if self._round:
            if self._round.is_mounted:  # Otherwise the next look tells it.
                self._round.follow(state)
            return
        # A cup's board opens by itself only on coming back, or it would leave another device.
        is_due = not state.plan.is_cup or (before is None and own_id in state.started)
        if is_due and state.turn_of(own_id) != self._turn_opened:
            self._play_turn(state)
        self._redraw()

    async def _open_round(self, screen: RoundScreen) -> None:
        def come_back(_: None) -> None:
            self._round = None
            if screen.session.game.board.is_over:
                self._turn_played = self._turn_opened
            self._redraw()

        await self.close_screens_above()
        await self.app.push_screen(screen, come_back)

    def _show_fault(self, error: Exception) -> None:
        self._fault = self.app.describe(error)
        self._redraw()

    def _show_refusal(self, error: Exception) -> None:
        if isinstance(error, InputError):
            self._refusal = self.app.describe(error)
        else:  # the next look that works then asks again
            self._state = None
        self._show_fault(error)

    def _keys(self) -> dict[str, str]:
        keys = race_keys(self._state, self.app.account.id, has_link=bool(self._site))
        if self._is_result_waiting:
            keys.pop("start_round", None)
        return keys

    @property
    def _is_result_waiting(self) -> bool:
        """Until it is stored, the database takes that board to be still under way."""
        turn = self._state.turn_of(self.app.account.id) if self._state else None
        return turn is not None and turn == self._turn_played

    def _redraw(self) -> None:
        state, app = self._state, self.app
        advice = race_advice(state, app) if state else ""
        advice = tr("Recording it…") if self._is_result_waiting else advice
        unstored = not_recorded(app.account.writer.error, for_visitor=app.account.is_visitor)
        said = unstored or self._fault or self._notice or self._refusal or advice
        self._next.show(said, keys := self._keys())
        has_button = self._next.offered if app.client.is_touch else []
        self.show_keys(**{each: label for each, label in keys.items() if each not in has_button})
        if state is None:
            return
        self._title.show(self._name_of_race)
        self._next.show_title(words.plan_summary(state.plan))
        leaders = (each for each in state.standings if each.rank and state.phase is Phase.FINISHED)
        self._podium.show(
            [(state.names[each.player_id], str(each.points)) for each in leaders], tr("points")
        )
        self._list.border_title = Content(words.headline(state))
        self._racers.lines = words.racer_lines(state)
        is_ranked = any(each.rank for each in state.standings if each.player_id == app.account.id)
        self._show_ways_in(state, state.is_lobby or (state.phase is Phase.OPEN and not is_ranked))
        has_room = not (self._qr.display or self.has_class("narrow") or any(state.ended_rounds))
        self._own.show(state, app.account.id, has_room_for_rules=has_room)

    def _show_ways_in(self, state: RaceState, is_inviting: bool) -> None:
        client, (width, height) = self.app.client, self.app.size
        links = words.how_to_join(
            self._site, self._code, state.invitation, has_terminal=not client.is_touch
        )
        if not is_inviting or state.maker_id != self.app.account.id:
            links = links[: state.phase is not Phase.FINISHED]
        elif self._site and not client.is_touch:
            links.pop()  # There is no room for the way in from a terminal.
        self._links.show("\n".join(filter(None, [words.shown_totals_note(state), *links])))
        if not self.has_class("narrow"):
            width, height = width - _COLUMNS_BESIDE_QR, height - _ROWS_BESIDE_QR
        is_drawn = is_inviting and not client.ascii_only
        self._qr.show(self._link if is_drawn else None, Size(width, height))
