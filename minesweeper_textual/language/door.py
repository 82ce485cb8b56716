"""The invitation as a link and as a command, and the words of a club that has a door."""

from minesweeper_textual.engine.record import Record
from minesweeper_textual.language.chat import escaped
from minesweeper_textual.language.translation import tr
from minesweeper_textual.solver.generator import daily_record
from minesweeper_textual.storage.values import ClubSettings


def with_invitation(link: str, code: str | None) -> str:
    return f"{link}?invite={code}" if code else link


def ssh_command(host: str, port: int, code: str | None) -> str:
    return f"ssh -p {port} {code}@{host}" if code else f"ssh -p {port} {host}"


def ask_for_invitation() -> str:
    return tr("This club is by invitation. Ask a member for its link or its code.")


def ask_for_link_code() -> str:
    return tr(
        "This club needs you to sign in. Open it in a browser, choose Menu, Settings, Link a"
        " device, and type that code here."
    )


def whose_daily(record: Record, club: ClubSettings) -> str:
    """For a pasted result, since only times on the same board can be compared."""
    assert record.day is not None
    if record.layout == daily_record(record.day).layout:
        return tr("world board")
    if record.layout != club.daily_boards.record_for(record.day).layout:
        return tr("another club's board")
    return tr("club board ({club})", club=escaped(club.name)) if club.name else tr("club board")
