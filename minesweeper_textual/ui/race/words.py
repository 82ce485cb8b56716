"""What the race screen tells one player, and the keys that it offers them."""

from minesweeper_textual.analysis.statistics import Result
from minesweeper_textual.language.labels import listed, player_name, seconds
from minesweeper_textual.language.translation import sentences, tr
from minesweeper_textual.rules.races import Participation, Phase, RaceState
from minesweeper_textual.rules.standings import Placing
from minesweeper_textual.ui.app import MinesweeperApp


def race_advice(state: RaceState, app: MinesweeperApp) -> str:
    own_id = app.account.id
    if state.phase is Phase.FINISHED:
        winners = [state.names[each.player_id] for each in state.standings if each.rank == 1]
        first = tr("First place: {names}.", names=listed(list(map(player_name, winners))))
        return sentences(tr("Race {code} has finished.", code=state.code), first * bool(winners))
    if own_id in state.seats and own_id not in state.names:
        return tr("You have been removed from race {code}.", code=state.code)
    if own := state.live_placing(own_id):
        return sentences(run_outcome(own), tr("The round ends when everyone has finished."))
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


def run_outcome(own: Placing) -> str:
    if own.run.result is Result.WON:
        return tr("You cleared the board in {time}.", time=seconds(own.run.time_ms))
    if own.run.result is Result.LOST:
        return tr("You hit a mine.")
    return tr("Your round is over.") if own.run.result else ""


def race_keys(state: RaceState | None, own_id: int) -> dict[str, str]:
    keys = {}
    is_open = state is not None and state.phase is not Phase.FINISHED
    directs = is_open and state is not None and state.maker_id == own_id
    if state and directs and not state.is_live:
        keys["start_round"] = tr("Start the round")
    if state and state.ended_rounds and own_id in (run.player_id for run in state.ended_rounds[-1]):
        keys["review"] = tr("Review")
    if state and is_open and own_id in state.names:
        keys["sit_out"] = (
            tr("Sit out") if state.seats[own_id] is Participation.IN else tr("Take part")
        )
    if state and directs and state.names.keys() - {own_id}:
        keys["remove_player"] = tr("Remove")
    if directs:
        keys["end_race"] = tr("End")
    elif is_open:
        keys["rename"] = tr("Name")
    return keys | {"help": tr("Help"), "back": tr("Leave")}
