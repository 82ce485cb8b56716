"""The command that imports replays and databases, and asks whose they are."""

import re
import sys
import unicodedata
from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from minesweeper_textual.cli.options import A_FILE, close_writer, open_account, player_option, warn
from minesweeper_textual.cli.output import print_table, progress_bar
from minesweeper_textual.engine.errors import InputError, excerpt
from minesweeper_textual.language.faults import describe_error
from minesweeper_textual.language.labels import listed, player_name
from minesweeper_textual.language.translation import sentences, tr, trn
from minesweeper_textual.names import MAX_NAME_LENGTH, name_key

if TYPE_CHECKING:
    from minesweeper_textual.club.importing import Import
    from minesweeper_textual.play.account import Account

_MOST_NAMES_ASKED, _MOST_NAMES_TOLD = 20, 3


@click.command("import")
@click.argument("files", type=A_FILE, metavar="[FILE|FOLDER]...", nargs=-1)
@click.option("--me", metavar="NAME", multiple=True, help="A name in the files that is yours.")
@click.option(
    "--not-me", metavar="NAME", multiple=True, help="A name in the files that is not yours."
)
@player_option
def import_(
    files: tuple[str, ...], me: tuple[str, ...], not_me: tuple[str, ...], player: str | None
) -> int:
    """Add EVF, EVFS, RMV, AVF and RAWVF replays to the history, or merge a database.

    Replays are never ranked. Only those under your own name, a name that you have claimed, or none
    count in your figures. A database's games keep their players, dates and ranks.
    """
    from minesweeper_textual.club.importing import (
        Import,
        claim_names,
        disown_earlier_imports,
        names_in_imports,
        unsettled_names,
    )
    from minesweeper_textual.club.merging import is_database

    if not (files or me or not_me):
        raise InputError("Give a file or folder to import, or --me with your name in the files.")
    account, job = open_account(player), Import()
    claim_names(account, me, not_me)
    disown_earlier_imports(account, not_me)
    try:
        for path in files:
            if is_database(path, account.database.file):
                _merge(path, account, job)
            else:
                job.find(path)
        with progress_bar(len(job.files), tr("Importing")) as bar:
            job.run(account, lambda: bar.update(1))
    except KeyboardInterrupt:
        click.echo(tr("Run the same command again to go on."), err=True)
        raise
    finally:
        for fault in job.faults:
            click.echo(tr("Error: {message}", message=describe_error(fault)), err=True)
        counts = {"added": job.added, "known": job.known, "refused": len(job.faults)}
        summary = tr("{added} imported, {known} already there, {refused} refused.", **counts)
        skipped = trn("{n} other file skipped.", "{n} other files skipped.", job.skipped)
        deleted = trn(
            "{n} game that was deleted here stays deleted.",
            "{n} games that were deleted here stay deleted.",
            job.deleted,
        )
        if files:
            click.echo(sentences(summary, skipped * bool(job.skipped), deleted * bool(job.deleted)))
    _say_whose(account, job)
    _warn_of_unknown_names(me, [*names_in_imports(account), *job.merged_names])
    unsettled = unsettled_names(account, job.names)
    if unsettled and _can_ask():
        _ask_whose(account, unsettled)
    elif unsettled:
        _say_how_to_claim(unsettled)
    if not files:
        own = dict.fromkeys([account.name or "", *account.preferences.own_names])
        click.echo(tr("Your names in the files: {names}.", names=listed(list(own))))
    is_stored = close_writer(account)
    if job.added and sys.stdout.isatty():
        click.echo(tr("In the game, y lists them. From there, v reviews one and r races it."))
    return 2 if job.faults else int(not is_stored)


def _can_ask() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def _merge(path: str, account: "Account", job: "Import") -> None:
    """Names are asked about first, since they decide whose each game becomes."""
    from minesweeper_textual.club.importing import unsettled_names
    from minesweeper_textual.club.merging import opened

    try:
        with opened(path, account, job) as merge:
            if _can_ask() and (unsettled := unsettled_names(account, merge.strangers())):
                _ask_whose(account, unsettled[:_MOST_NAMES_ASKED])
            with progress_bar(merge.total, tr("Merging")) as bar:
                merge.run(bar.update)
    except InputError as error:
        job.faults.append(error)


def _say_whose(account: "Account", job: "Import") -> None:
    from minesweeper_textual.club.importing import names_of

    def named(player_ids: list[int]) -> str:
        return _some_of(list(map(player_name, names_of(account, player_ids))))

    gainers = [player_id for player_id, _ in job.players.most_common()]
    if others := [each for each in gainers if each != account.id]:
        advice = tr(
            "Games were added for {names}. To list one player's: minesweeper history --player NAME."
            " If they are yours, import the file again with --me NAME.",
            names=named(others),
        )
        click.echo(advice, err=True)
    if unranked := [each for each in gainers if each in job.unranked]:
        advice = tr(
            "Not ranked, because the player is a visitor here or is hidden in the file: {names}.",
            names=named(unranked),
        )
        click.echo(advice, err=True)


def _warn_of_unknown_names(claimed: Sequence[str], found: list[str]) -> None:
    for name in claimed:
        if name_key(name[:MAX_NAME_LENGTH]) not in map(name_key, found):
            warn(tr("No imported game is under the name {name}.", name=excerpt(name, 40)))


def _ask_whose(account: "Account", unsettled: list[tuple[str, int]]) -> None:
    from minesweeper_textual.club.importing import claim_names

    def chosen_in(answer: str) -> set[str]:
        numbers = set(re.split(r"[\s,、]+", unicodedata.normalize("NFKC", answer))) - {""}
        if not numbers <= names.keys():
            raise click.BadParameter(tr("Type numbers from 1 to {most}.", most=len(names)))
        return numbers

    asked = dict(enumerate(unsettled[:_MOST_NAMES_ASKED], 1))
    names = {str(number): name for number, (name, _) in asked.items()}
    rows = [(number, name, count) for number, (name, count) in asked.items()]
    print_table(["", tr("Name"), tr("Games")], "><>", rows)
    question = tr("Which of these names are yours? Type their numbers, or Enter for none")
    chosen = click.prompt(question, "", show_default=False, value_proc=chosen_in)
    own = [name for number, name in names.items() if number in chosen]
    claim_names(account, own, [name for name in names.values() if name not in own])
    if others := unsettled[_MOST_NAMES_ASKED:]:
        _say_how_to_claim(others)


def _say_how_to_claim(unsettled: list[tuple[str, int]]) -> None:
    advice = tr(
        "Games under {names} do not count as yours. To claim a name: minesweeper import --me NAME",
        names=_some_of([name for name, _ in unsettled]),
    )
    click.echo(advice, err=True)


def _some_of(names: list[str]) -> str:
    told = list(map(excerpt, names[:_MOST_NAMES_TOLD]))
    if more := len(names) - len(told):
        told.append(tr("and {count} more", count=more))
    return listed(told)
