"""Words for a race, shared by its screens, its watch page and its commands."""

from typing import NamedTuple
from urllib.parse import urlsplit

from minesweeper_textual.analysis.statistics import Result
from minesweeper_textual.language.labels import player_name, size_name, time_figure
from minesweeper_textual.language.translation import gettext_noop, tr, trn
from minesweeper_textual.rules.races import Phase, RacePlan, RaceState
from minesweeper_textual.rules.standings import Run


class RacerLine(NamedTuple):
    """One player's line in a list of a race. Until they have played, it is only a name."""

    player_id: int
    name: str
    place: int | None = None
    progress: float = 0.0
    result: Result | None = None
    figure: str = ""
    points: str = ""


def racer_lines(state: RaceState) -> list[RacerLine]:
    """The round under way, or the standings beside the last round or, at the end, total times."""

    def line(player_id: int, place: int | None, run: Run | None) -> RacerLine:
        figures = (run.progress, run.result, run_figure(run)) if run else (0, None, "")
        return RacerLine(player_id, player_name(state.names[player_id]), place, *figures)

    if state.phase is Phase.RUNNING:
        return [line(run.player_id, place, run) for run, place, _ in state.live_placings]
    found, scores = [], [each.points for each in state.standings]
    for rank, player_id, points, total_ms, rounds in state.standings:
        own = line(player_id, rank, rounds[-1].run if rank and rounds[-1] else None)
        score = trn("{n} pt", "{n} pts", points) if rank else ""
        if state.phase is Phase.FINISHED:
            share = points / max(*scores, 1)
            own = own._replace(progress=share, result=None, figure=time_figure(total_ms))
        elif rank and scores.count(points) > 1:
            score = tr("{points}, total {time}", points=score, time=time_figure(total_ms))
        found.append(own._replace(points=score))
    return found


def totals_note(state: RaceState) -> str:
    """Says what is in the total times, if any holds a round that was not won."""
    placings = (each for line in state.standings if line.rank for each in line.rounds)
    if all(each and each.run.result is Result.WON for each in placings):
        return ""
    return tr(
        "In a total time, a round that was missed or not won counts as its limit, {limit:g} s.",
        limit=state.plan.limit_ms / 1000,
    )


def shown_totals_note(state: RaceState) -> str:
    """For beside ``racer_lines``, which give totals only at the end and to break a tie."""
    scores = [line.points for line in state.standings if line.rank]
    has_tie = state.phase is not Phase.RUNNING and len(set(scores)) < len(scores)
    return totals_note(state) if has_tie or state.phase is Phase.FINISHED else ""


def run_figure(run: Run) -> str:
    """A winner's time, or how far another got."""
    if run.result is Result.WON:
        return time_figure(run.time_ms)
    return f"{'✗ ' * (run.result is Result.LOST)}{int(100 * run.progress)}%"


def plan_summary(plan: RacePlan) -> str:
    rounds = trn("{n} round", "{n} rounds", plan.rounds)
    return " · ".join([size_name(plan.size), rounds, tr("{count:g} min", count=plan.minutes)])


def race_title(code: str) -> str:
    return tr("Race {code}", code=code)


def countdown(number: int, time_ms: int) -> str:
    return tr("Round {number} starts in {count}", number=number, count=max(-(-time_ms // 1000), 1))


def round_clock(state: RaceState, time_left_ms: int, *, is_calm: bool = False) -> str:
    """A calm one, for beside a player's own clock, counts seconds only in the last minute."""
    minutes, seconds = divmod(-(-time_left_ms // 1000), 60)
    time = f"{minutes}:{seconds:02}"
    if is_calm and minutes:
        time = tr("{count:g} min", count=minutes + bool(seconds))
    message = gettext_noop("Round {number} of {all} · {time} left")
    return tr(message, number=state.round_number, all=state.plan.rounds, time=time)


def headline(state: RaceState) -> str:
    if state.phase is Phase.COUNTDOWN:
        return countdown(state.round_number, -state.since_opening_ms)
    if state.phase is Phase.RUNNING:
        return round_clock(state, state.time_left_ms)
    if state.phase is Phase.FINISHED:
        return tr("Final standings, with total times") if state.ended_rounds else tr("Called off")
    if state.ended_rounds:
        return tr("After round {number} of {all}", number=state.round_number, all=state.plan.rounds)
    return trn("{n} player in the lobby", "{n} players in the lobby", len(state.standings))


def race_link(site: str, code: str) -> str:
    return f"{site}race/{code}"


def how_to_join(site: str | None, code: str, *, has_terminal: bool = True) -> list[str]:
    terminal = tr("In a terminal: minesweeper --race {code}", code=code)
    if site is None:
        return [terminal, tr("For a link, run: minesweeper serve --host 0.0.0.0")] * has_terminal
    link = race_link(site, code)
    lines = [tr("Join: {link}", link=link), tr("Watch: {link}", link=link + "/watch")]
    if not has_terminal:
        return lines
    if urlsplit(site).hostname in ("localhost", "127.0.0.1", "::1"):
        lines.append(tr("These links work only here. For others, serve with --host 0.0.0.0."))
    return [*lines, terminal]
