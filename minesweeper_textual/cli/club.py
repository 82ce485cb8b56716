"""The commands for the database's own settings."""

import click

from minesweeper_textual.cli.options import format_option, open_club, run_by_default
from minesweeper_textual.cli.output import print_json, print_record
from minesweeper_textual.engine.errors import InputError
from minesweeper_textual.language.door import ssh_command, with_invitation
from minesweeper_textual.language.translation import tr
from minesweeper_textual.names import checked_club_name
from minesweeper_textual.play import clock
from minesweeper_textual.rules.schedule import checked_zone
from minesweeper_textual.storage.values import ClubSettings

_MOST_DIGEST_DAYS = 92
"""A longer digest might not fit one of Mattermost's messages."""


@click.group(invoke_without_command=True)
@format_option()
def club(output: str) -> None:
    """Show or change this database's name, time zone and invitation."""
    run_by_default(show, output)


@club.command()
@format_option()
def show(output: str) -> None:
    """Print the settings."""
    _print_settings(open_club().settings(), output)


@club.command("set")
@click.option("--name", metavar="TEXT", help="The club's name. An empty one takes it away.")
@click.option("--time-zone", metavar="ZONE", help="The daily board changes at its midnight.")
def set_(name: str | None, time_zone: str | None) -> None:
    """Change the settings."""
    if name is None and time_zone is None:
        raise InputError("Give --name, --time-zone or both.")
    name = name and checked_club_name(name)
    zone = None if time_zone is None else checked_zone(time_zone)
    (stored := open_club()).change_settings(name, zone)
    _print_settings(stored.settings(), "table")


@club.command()
@click.option("--new", "is_new", is_flag=True, help="Replace the code. Members stay members.")
def invite(is_new: bool) -> None:
    """Print the invitation: its code, then the link and the ssh command."""
    invitation = (members := open_club().members).invitation(is_new=is_new)
    click.echo(invitation.code)
    if invitation.site is None:
        click.echo(tr("For a link, run: minesweeper serve --host 0.0.0.0"))
    else:
        click.echo(with_invitation(invitation.site, invitation.code))
    if invitation.ssh_host and invitation.ssh_port:
        click.echo(ssh_command(invitation.ssh_host, invitation.ssh_port, members.needed_code()))


@club.command()
@click.option(
    "--days",
    type=click.IntRange(1, _MOST_DIGEST_DAYS),
    default=7,
    show_default=True,
    metavar="N",
    help="How many days before today it covers.",
)
@click.option(
    "--format",
    "output",
    type=click.Choice(["markdown", "json"], case_sensitive=False),
    default="markdown",
    help="JSON can be posted as it is to a Slack or Mattermost webhook.",
)
def digest(days: int, output: str) -> None:
    """Print the news, for a chat."""
    from minesweeper_textual.language import news

    bulletin = (bulletins := open_club().bulletins).latest(days)
    text = news.digest(bulletin, bulletins.podiums(bulletin))
    if output == "json":
        print_json({"text": text})
    else:
        click.echo(text)


def _print_settings(settings: ClubSettings, output: str) -> None:
    from minesweeper_textual.language.records import next_board

    schedule = settings.schedule
    today = schedule.day_at(clock.utc_now())
    fields = {"name": settings.name, "time_zone": schedule.zone, "today": today.isoformat()}
    if output != "table":
        print_record(fields, output)
    else:
        click.echo(tr("Name: {name}", name=settings.name or tr("(none)")))
        click.echo(tr("Time zone: {zone}", zone=schedule.zone))
        click.echo(tr("Daily board: {day}, {next}", day=today, next=next_board(schedule)))
