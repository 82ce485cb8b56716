"""What the race screen tells one player, and the keys that it offers them."""

from minesweeper_textual.analysis.statistics import Result
from minesweeper_textual.language import races as words
from minesweeper_textual.language.labels import seconds
from minesweeper_textual.language.translation import sentences, tr, trn
from minesweeper_textual.rules.races import COUNTDOWN_MS, Participation, Phase, RaceState
from minesweeper_textual.ui.app import MinesweeperApp


def race_advice(state: RaceState, app: MinesweeperApp) -> str:
    own_id = app.account.id
    if state.phase is Phase.FINISHED:
        over = tr("Cup {code} has closed.", code=state.code)
        over = over if state.plan.is_cup else tr("Race {code} has finished.", code=state.code)
        return sentences(over, words.first_place(state.winners))
    if own_id in state.seats and own_id not in state.names:
        return tr("You have been removed from race {code}.", code=state.code)
    if state.plan.is_cup:
        return _cup_advice(state, own_id)
    if own := state.live_placing(own_id):
        return sentences(
            run_outcome(own.run.result, own.run.time_ms),
            tr("The round ends when everyone has finished."),
        )
    is_in = state.seats.get(own_id) is Participation.IN
    if state.is_live and is_in and state.round_number < state.plan.rounds:
        return tr("This round began without you. You are in the next one.")
    if state.is_live:
        return tr("You are watching this round.")
    watching = "" if is_in or own_id not in state.seats else tr("You are sitting out.")
    number = state.round_number + 1
    if state.maker_id == own_id:
        press = app.press("start_round")
        start = tr("{press} to start round {number} for everyone.", press=press, number=number)
        return sentences(watching, start)
    return sentences(
        watching, tr("Waiting for the organiser to start round {number}.", number=number)
    )


def _cup_advice(state: RaceState, own_id: int) -> str:
    if own_id not in state.names:
        return ""
    if not (left := state.boards_left(own_id)):
        return tr("You have played every board. The replays open when the cup closes.")
    if own_id in state.started:
        return tr("Your clock is running.")
    to_play = trn("You have {n} board left.", "You have {n} boards left.", left)
    if state.closes_in_ms < state.plan.limit_ms + COUNTDOWN_MS:
        return sentences(to_play, tr("Hurry: the close ends any board under way."))
    return sentences(to_play, tr("You get one try at each, and nothing stops its clock."))


def rounds_to_review(state: RaceState, own_id: int) -> dict[int, str]:
    """By number, the latest first."""
    numbered = reversed(list(enumerate(state.ended_rounds, 1)))
    return {
        number: f"{words.round_name(state.plan, number)} · {words.run_figure(run)}"
        for number, runs in numbered
        for run in runs
        if run.player_id == own_id and state.phase is not Phase.OPEN
    }


def run_outcome(result: Result | None, time_ms: int) -> str:
    if result is Result.WON:
        return tr("You cleared the board in {time}.", time=seconds(time_ms))
    if result is Result.LOST:
        return tr("You hit a mine.")
    return tr("Your round is over.") if result else ""


def race_keys(state: RaceState | None, own_id: int, *, has_link: bool) -> dict[str, str]:
    if state is None:
        return {"help": tr("Help"), "back": tr("Leave")}
    keys, is_cup, is_open = {}, state.plan.is_cup, state.phase is not Phase.FINISHED
    directs = is_open and state.maker_id == own_id
    if is_cup and (turn := state.turn_of(own_id)):
        play = tr("Play board {number}", number=turn.number)
        keys["start_round"] = tr("Continue") if own_id in state.started else play
    elif directs and not (is_cup or state.is_live):
        keys["start_round"] = tr("Start the round")
    if rounds_to_review(state, own_id):
        keys["review"] = tr("Review")
    if any(state.ended_rounds):
        keys["copy_standings"] = tr("Copy")
    elif is_open:
        keys["copy"] = tr("Copy link") if has_link else tr("Copy code")
    if is_open and own_id in state.names and not is_cup:
        is_in = state.seats[own_id] is Participation.IN
        keys["sit_out"] = tr("Sit out") if is_in else tr("Take part")
    if directs and state.names.keys() - {own_id}:
        keys["remove_player"] = tr("Remove")
    if directs:
        keys["end_race"] = tr("End")
    elif is_open:
        keys["rename"] = tr("Name")
    return keys | {
        "help": tr("Help"),
        "back": tr("Leave") if is_open and not is_cup else tr("Back"),
    }
