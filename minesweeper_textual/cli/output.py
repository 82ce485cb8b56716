"""Prints rows as a table, JSON or CSV."""

import csv
import io
import json
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TextIO

import click

if TYPE_CHECKING:
    from click._termui_impl import ProgressBar

Row = Mapping[str, Any]

_FORMULA_STARTS = ("=", "+", "-", "@")


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2, ensure_ascii=False), file=_for_programs())


def print_record(record: Row, output: str) -> None:
    """As one JSON object, or one row of CSV."""
    if output == "csv":
        print_csv(record, [record])
    else:
        print_json(record)


def print_values(fields: Sequence[str], rows: Iterable[Iterable[object]], output: str) -> None:
    """Each row has a value for each of the fields, in their order."""
    print_data(fields, (dict(zip(fields, row, strict=True)) for row in rows), output)


def print_data(fields: Sequence[str], rows: Iterable[Row], output: str) -> None:
    """As JSON or CSV, a row at a time, so that a long list is never all in memory."""
    if output == "csv":
        print_csv(fields, rows)
        return
    lead, stream = "[\n", _for_programs()
    for row in rows:
        stream.write(lead + json.dumps([row], indent=2, ensure_ascii=False)[2:-2])
        lead = ",\n"
    print("[]" if lead == "[\n" else "\n]", file=stream)


def print_csv(fields: Iterable[str], rows: Iterable[Row]) -> None:
    writer = csv.DictWriter(_for_programs(), list(fields), lineterminator="\n")
    writer.writeheader()
    writer.writerows({name: _csv_value(value) for name, value in row.items()} for row in rows)


def _for_programs() -> TextIO:
    """Standard output, in UTF-8 whatever the locale, unless a terminal is to show it."""
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    return sys.stdout


def _csv_value(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, str) and value.startswith(_FORMULA_STARTS):
        return f"'{value}"  # or a spreadsheet would run it
    return value


def print_table(
    titles: Sequence[str], alignment: str, rows: Sequence[Sequence[object]], if_empty: str = ""
) -> None:
    """``alignment`` has a ``<`` or a ``>`` for each column."""
    from rich.cells import cell_len

    if if_empty and not rows:
        click.echo(if_empty)
        return
    lines = [list(titles), *([str(v) for v in row] for row in rows)]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        cells = []
        for side, width, text in zip(alignment, widths, line, strict=False):
            padding = " " * (width - cell_len(text))
            cells.append(padding + text if side == ">" else text + padding)
        click.echo("  ".join(cells).rstrip())


def numbered_grid(cells: Sequence[str], width: int, cell_width: int) -> str:
    rows = [cells[start : start + width] for start in range(0, len(cells), width)]
    labelled = [("", [str(col + 1) for col in range(width)]), *enumerate(rows, 1)]
    margin = len(str(len(rows)))
    return "\n".join(
        f"{label:>{margin}} " + " ".join(cell.rjust(cell_width) for cell in row)
        for label, row in labelled
    )


def progress_bar(length: int, label: str, least: int = 2) -> "ProgressBar[int]":
    """On standard error, and only when that is a terminal."""
    hidden = length < least or not sys.stderr.isatty()
    return click.progressbar(
        length=length,
        label=label,
        file=sys.stderr,
        hidden=hidden,
        update_min_steps=length // 200 + 1,
    )
