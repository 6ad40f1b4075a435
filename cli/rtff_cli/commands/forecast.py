"""`rtff forecast`: expected points and chances of winning, for each record of a file."""

import json

import click
import msgspec

from rtff_cli.record_files import UnreadableRecord
from rtff_cli.season_files import read_season
from rtff_cli.terminal import plain
from rtff_scoring.engine.rtff.audit import BadRecord
from rtff_scoring.engine.rtff.record import Record
from rtff_scoring.forecast.form import Form
from rtff_scoring.forecast.records import Forecast, forecast_then_learn


@click.command()
@click.argument("file")
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each record.")
def command(file: str, as_json: bool) -> None:
    """Forecast each match of a file from the ones before it, with no server.

    FILE has a record on each line, oldest first. It may be packed with xz or gzip, or be - for standard
    input. Exits 0 if every line could be read.
    """
    form, all_read = Form(), True
    try:
        for where, record in read_season(file):
            if isinstance(record, UnreadableRecord):
                all_read = _complain(str(record), as_json)
                continue
            try:
                forecast = forecast_then_learn(form, record)
            except BadRecord as error:
                all_read = _complain(f"{where}: {error}", as_json)
                continue
            click.echo(json.dumps(msgspec.to_builtins(forecast)) if as_json else _text(record, forecast))
    except UnreadableRecord as error:
        raise click.ClickException(str(plain(error))) from None
    if not all_read:
        raise SystemExit(1)


def _complain(message: str, as_json: bool) -> bool:
    click.echo(f"Error: {plain(message)}", err=True)
    if as_json:
        click.echo(json.dumps({"error": message}))
    return False


def _text(record: Record, forecast: Forecast) -> str:
    sheet, expected = record.match, forecast.expected
    starters = sorted(
        (each for each in sheet.footballers if each.starter), key=lambda each: -expected[each.id]
    )
    names = {each.id: each.name or each.id for each in record.managers}
    lines = [
        f"{sheet.home.name} v {sheet.away.name}",
        *(f"{expected[each.id]:7.1f}  {each.position}  {each.name}" for each in starters),
        *(
            f"{moment.at // 60:6}'  "
            + ", ".join(f"{names[manager]} {chance:.0%}" for manager, chance in moment.managers.items())
            for moment in forecast.chances
        ),
    ]
    return "".join(f"{plain(line)}\n" for line in lines)
