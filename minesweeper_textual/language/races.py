"""Words for a race, shared by its screens, its watch page and its commands."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple
from urllib.parse import urlsplit

from minesweeper_textual.analysis.statistics import Result
from minesweeper_textual.language.chat import standings_text
from minesweeper_textual.language.door import with_invitation
from minesweeper_textual.language.labels import listed, player_name, size_name, time_figure
from minesweeper_textual.language.translation import gettext_noop, tr, trn
from minesweeper_textual.rules.races import ListedRace, Phase, RacePlan, RaceState, Stage
from minesweeper_textual.rules.standings import Contender, Placing, Run


class RacerLine(NamedTuple):
    """One player's line in a list of a race. Until they have played, it is only a name."""

    player_id: int
    name: str
    place: int | None = None
    progress: float = 0.0
    result: Result | None = None
    figure: str = ""
    points: str = ""
    rounds: tuple[Placing | None, ...] = ()


def racer_lines(state: RaceState) -> list[RacerLine]:
    """The round under way, or the standings beside the last round or, at the end, total times."""

    def line(player_id: int, place: int | None, run: Run | None) -> RacerLine:
        figures = (run.progress, run.result, run_figure(run)) if run else (0, None, "")
        return RacerLine(player_id, player_name(state.names[player_id]), place, *figures)

    if state.phase is Phase.RUNNING:
        return [line(run.player_id, place, run) for run, place, _ in state.live_placings]
    found, scores = [], Counter(each.points for each in state.standings)
    top_score = max([*scores, 1])
    for rank, player_id, points, total_ms, rounds in state.standings:
        own = line(player_id, rank, rounds[-1].run if rank and rounds[-1] else None)
        shown = score(points) if rank else ""
        if state.phase in (Phase.OPEN, Phase.FINISHED):
            figure = boards_left(state, player_id) or time_figure(total_ms)
            own = own._replace(progress=points / top_score, result=None, figure=figure)
        elif rank and scores[points] > 1:
            shown = tr("{points}, total {time}", points=shown, time=time_figure(total_ms))
        found.append(own._replace(points=shown, rounds=rounds))
    return found


def score(points: int) -> str:
    return trn("{n} pt", "{n} pts", points)


def boards_left(state: RaceState, player_id: int) -> str:
    count = state.boards_left(player_id)
    return tr("{count} left", count=count) if count else ""


def standings_table(
    state: RaceState, lines: Sequence[Contender]
) -> tuple[list[str], list[list[str]]]:
    """The titles, and a row for each player with a column for each round."""
    is_open_cup, rows = state.phase is Phase.OPEN, []
    for rank, player_id, points, total_ms, rounds in lines:
        row = [str(rank or "-"), player_name(state.names[player_id]), str(points)]
        row += [str(state.boards_left(player_id))] * is_open_cup
        row += [time_figure(total_ms) if rank else "-"]
        rows.append(row + [run_figure(each.run) if each else "-" for each in rounds])
    titles = [tr("Rank"), tr("Player"), tr("Points")]
    titles += [tr("Boards left")] * is_open_cup + [tr("Total time")]
    numbers = range(1, len(state.ended_rounds) + 1)
    return titles + [round_name(state.plan, number) for number in numbers], rows


def standings_for_chat(state: RaceState) -> str:
    title = [race_title(state.code, state.plan), size_name(state.plan.size), headline(state)]
    rows = ((each.place, each.name, each.points, each.figure) for each in racer_lines(state))
    return standings_text(" · ".join(title), rows)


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
    if state.phase is Phase.OPEN:
        return ""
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
    if plan.is_cup:
        rounds = trn("{n} board", "{n} boards", plan.rounds)
    return " · ".join([size_name(plan.size), rounds, tr("{count:g} min", count=plan.minutes)])


def race_title(code: str, plan: RacePlan | None) -> str:
    """Until its plan has been read, it is taken for a race."""
    return tr("Cup {code}", code=code) if plan and plan.is_cup else tr("Race {code}", code=code)


def round_name(plan: RacePlan, number: int) -> str:
    message = gettext_noop("Board {number}") if plan.is_cup else gettext_noop("Round {number}")
    return tr(message, number=number)


def countdown(plan: RacePlan, number: int, time_ms: int) -> str:
    count = max(-(-time_ms // 1000), 1)
    return tr("{round} starts in {count}", round=round_name(plan, number), count=count)


def round_clock(plan: RacePlan, number: int, time_left_ms: int, *, is_calm: bool = False) -> str:
    """A calm one, for beside a player's own clock, counts seconds only in the last minute."""
    minutes, seconds = divmod(-(-time_left_ms // 1000), 60)
    time = f"{minutes}:{seconds:02}"
    if is_calm and minutes:
        time = tr("{count:g} min", count=minutes + bool(seconds))
    message = gettext_noop("Round {number} of {all} · {time} left")
    if plan.is_cup:
        message = gettext_noop("Board {number} of {all} · {time} left")
    return tr(message, number=number, all=plan.rounds, time=time)


def headline(state: RaceState) -> str:
    if state.phase is Phase.COUNTDOWN:
        return countdown(state.plan, state.round_number, -state.since_opening_ms)
    if state.phase is Phase.RUNNING:
        return round_clock(state.plan, state.round_number, state.time_left_ms)
    if state.phase is Phase.OPEN:
        return tr("Standings so far · closes in {time}", time=time_span(state.closes_in_ms))
    if state.phase is Phase.FINISHED:
        return (
            tr("Final standings, with total times") if any(state.ended_rounds) else tr("Called off")
        )
    if state.ended_rounds:
        return tr("After round {number} of {all}", number=state.round_number, all=state.plan.rounds)
    return trn("{n} player in the lobby", "{n} players in the lobby", len(state.standings))


def first_place(winners: Sequence[str | None]) -> str:
    names = listed([player_name(each) for each in winners])
    return tr("First place: {names}.", names=names) if winners else ""


def stage_name(race: ListedRace) -> str:
    if race.stage is Stage.FINISHED:
        winners = listed([player_name(each) for each in race.winners])
        return tr("Won by {names}", names=winners) if race.winners else tr("Called off")
    if race.ends_at:
        return tr("Open until {time}", time=local_time(race.ends_at))
    return tr("Under way") if race.stage is Stage.RUNNING else tr("In the lobby")


def list_table(races: Sequence[ListedRace]) -> tuple[list[str], list[list[str]]]:
    titles = [tr("Race"), tr("State"), tr("Players"), tr("Date"), tr("Boards"), tr("Made by")]
    return titles, [
        [
            *(race_title(each.code, each.plan), stage_name(each), str(each.entrants)),
            f"{each.made_at.astimezone():%Y-%m-%d}" if each.made_at else "-",
            f"{size_name(each.plan.size)} x{each.plan.rounds}",
            player_name(each.maker) if each.maker else "-",
        ]
        for each in races
    ]


def announcement(race: ListedRace) -> str:
    return tr(
        "{name} has opened {race}.",
        name=player_name(race.maker),
        race=race_title(race.code, race.plan),
    )


def local_time(moment: datetime) -> str:
    return f"{moment.astimezone():%Y-%m-%d %H:%M %Z}"


def time_span(time_ms: int) -> str:
    """Rounded up to a minute, or from a day onward to an hour."""
    hours, minutes = divmod(-(-time_ms // 60_000), 60)
    if hours >= 24:
        days, hours = divmod(hours + bool(minutes), 24)
        parts = [trn("{n} day", "{n} days", days), tr("{count} h", count=hours) * bool(hours)]
    else:
        parts = [tr("{count} h", count=hours) * bool(hours), tr("{count:g} min", count=minutes)]
    return " ".join(filter(None, parts))


def race_link(site: str, code: str, invitation: str | None) -> str:
    return with_invitation(f"{site}race/{code}", invitation)


def how_to_join(
    site: str | None, code: str, invitation: str | None, *, has_terminal: bool = True
) -> list[str]:
    terminal = tr("In a terminal: minesweeper --race {code}", code=code)
    if site is None:
        return [terminal, tr("For a link, run: minesweeper serve --host 0.0.0.0")] * has_terminal
    link = race_link(site, code, invitation)
    watch = race_link(site, f"{code}/watch", invitation)
    lines = [tr("Join: {link}", link=link), tr("Watch: {link}", link=watch)]
    if not has_terminal:
        return lines
    if urlsplit(site).hostname in ("localhost", "127.0.0.1", "::1"):
        lines.append(tr("These links work only here. For others, serve with --host 0.0.0.0."))
    return [*lines, terminal]
