"""`rtff audit`: score games again from their records."""

import json
from collections.abc import Iterator
from typing import Any

import click

from rtff_cli.audit_report import show
from rtff_cli.record_files import UnreadableRecord, read_records
from rtff_cli.terminal import plain
from rtff_scoring.engine.rtff.audit import Audit, audit, read_record

Result = Audit | dict[str, Any]


def _audit(record: dict[str, Any]) -> Result:
    if record.get("game") == "totally-football":
        from rtff_scoring.engine.totally_football.audit import audit_record

        return audit_record(record)
    return audit(read_record(record))


def _results(path: str) -> Iterator[tuple[str, Result | UnreadableRecord]]:
    try:
        records = read_records(path)
    except UnreadableRecord as error:
        yield path, error
        return
    for name, record in records:
        try:
            yield name, _audit(record)
        except UnicodeError:
            yield name, UnreadableRecord(f"{name}: it holds text that is not valid Unicode.")
        except ValueError as error:
            yield name, UnreadableRecord(f"{name}: {error}")


@click.command()
@click.argument("records", nargs=-1, required=True, metavar="RECORD...")
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each record.")
def command(records: tuple[str, ...], as_json: bool) -> None:
    """Score games again from their records, with no server.

    RECORD is a file, or - for standard input. Exits 0 if every record could be read.
    """
    all_read = True
    for path in records:
        for name, result in _results(path):
            if isinstance(result, UnreadableRecord):
                all_read = False
                click.echo(f"Error: {plain(result)}", err=True)
                if as_json:
                    click.echo(json.dumps({"error": str(result)}))
            elif as_json:
                click.echo(json.dumps(result.summary() if isinstance(result, Audit) else result))
            else:
                show(name, result)
    if not all_read:
        raise SystemExit(1)
