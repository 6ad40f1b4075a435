"""An audit, for a person to read."""

import json
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Column, Table

from rtff_cli.terminal import plain, points
from rtff_scoring.engine.rtff.audit import Audit
from rtff_scoring.engine.rtff.record import CardPlayed

_DEALS = {
    None: "The record has no seed, so its deals are taken as given.",
    True: "The deals and draws follow from the seed.",
    False: "The deals or draws DO NOT follow from the seed, or the seed does not match its hash.",
}


def show(name: str, result: Audit | dict[str, Any]) -> None:
    console = Console(highlight=False)
    console.print(plain(name, "bold"), soft_wrap=True)
    if isinstance(result, Audit):
        _show_rtff(console, result)
    else:
        for key, value in result.items():
            console.print(plain(f"  {key.replace('_', ' ')}: {json.dumps(value, ensure_ascii=False)}"))
    console.print()


def _show_rtff(console: Console, result: Audit) -> None:
    game, sheet = result.game, result.record.match
    managers = {each.id: each.name or each.id for each in result.record.managers}
    footballers = {each.id: each.name for each in sheet.footballers}
    goals = game.match.goals
    state = "abandoned" if game.abandoned else "full time" if game.match.over else "unfinished"
    console.print(plain(f"{sheet.home.name} {goals['home']}-{goals['away']} {sheet.away.name} ({state})"))

    table = Table(
        Column("Place", justify="right"),
        "Manager",
        Column("Total", justify="right"),
        "Squad",
        box=box.SIMPLE_HEAD,
    )
    for each in game.standings():
        squad = ", ".join(footballers[footballer] for footballer in each.squad)
        table.add_row(str(each.place or "-"), plain(managers[each.manager]), points(each.total), plain(squad))
    console.print(table if managers else "The record has no managers.")

    for index, refusal in result.refused.items():
        entry = result.record.log[index]
        manager = str(getattr(entry, "manager", ""))
        what = entry.card if isinstance(entry, CardPlayed) else "sub"
        who = managers.get(manager, manager)
        line = f"Refused: entry {index}, {who}'s {what}: {refusal.code}. {refusal.reason}"
        console.print(plain(line), soft_wrap=True)
    console.print(_DEALS[result.deals_ok], style="bold red" if result.deals_ok is False else None)
