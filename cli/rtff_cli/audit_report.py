"""An audit, for a person to read."""

from typing import Any

from rich import box
from rich.console import Console
from rich.table import Column, Table

from rtff_cli.terminal import plain, points
from rtff_scoring.engine.rtff import HouseRules
from rtff_scoring.engine.rtff.audit import Audit
from rtff_scoring.engine.rtff.record import CardPlayed
from rtff_scoring.engine.totally_football.moves import REFUSALS

_DEALS = {
    None: "The record has no seed, so its deals are taken as given.",
    True: "The deals and draws follow from the seed.",
    False: "The deals or draws DO NOT follow from the seed, or the seed does not match its hash.",
}
_DUEL_CHECKS = {
    "seed_ok": ("The seed matches its hash.", "The seed DOES NOT match its hash."),
    "hands_ok": ("The chaos cards match their seals.", "The chaos cards DO NOT match their seals."),
    "result_ok": ("The result follows from the moves.", "The result DOES NOT follow from the moves."),
}


def show(name: str, result: Audit | dict[str, Any]) -> None:
    console = Console(highlight=False)
    console.print(plain(name, "bold"), soft_wrap=True)
    if isinstance(result, Audit):
        _show_rtff(console, result)
    else:
        _show_totally_football(console, result)
    console.print()


def _show_totally_football(console: Console, result: dict[str, Any]) -> None:
    names = result["names"]
    (first, first_goals), (second, second_goals) = result["goals"].items()
    state = "full time" if result["finished"] else "unfinished"
    if kicks := result["shoot_out"]:
        state = f"{kicks[first]}-{kicks[second]} on penalties"
    console.print(plain(f"{names[first]} {first_goals}-{second_goals} {names[second]} ({state})"))
    if result["finished"]:
        console.print(plain(f"{names[result['winner']]} wins." if result["winner"] else "A draw."))
    told = [f"Played under ruleset {result['rules_version']}."]
    if given := result["first_attacker"]:
        told.append(f"{names[given]} was given the first attack ({result['first_attack']}).")
    if result["always_shoot_out"]:
        told.append("Any draw goes to penalties.")
    console.print(plain(" ".join(told)), soft_wrap=True)
    if refused := result["refused"]:
        # One false move usually puts all the later ones out of step.
        index, code = refused[0]["index"], refused[0]["code"]
        line = f"Refused: {len(refused)} of the moves, first entry {index}: {code}. {REFUSALS[code]}"
        console.print(plain(line, "bold red"), soft_wrap=True)
    for check, (holds, fails) in _DUEL_CHECKS.items():
        console.print(holds if result[check] else fails, style=None if result[check] else "bold red")


def _in_words(rules: HouseRules) -> str:
    parts = []
    if rules.worth:
        parts.append(", ".join(f"{action} is worth {worth}" for action, worth in rules.worth.items()))
    if rules.cards_out:
        parts.append(f"cards out: {', '.join(rules.cards_out)}")
    if rules.effects_out:
        parts.append(f"effects out: {', '.join(rules.effects_out)}")
    if rules.sub_cost is not None:
        parts.append(f"a sub costs {rules.sub_cost}")
    if rules.squad_size:
        parts.append(f"squads of {rules.squad_size}")
    return "; ".join(parts)


def _show_rtff(console: Console, result: Audit) -> None:
    game, sheet = result.game, result.record.match
    managers = {each.id: each.name or each.id for each in result.record.managers}
    footballers = {each.id: each.name for each in sheet.footballers}
    goals = game.match.goals
    state = "abandoned" if game.abandoned else "full time" if game.match.over else "unfinished"
    console.print(plain(f"{sheet.home.name} {goals['home']}-{goals['away']} {sheet.away.name} ({state})"))
    if house_rules := game.ruleset.house_rules:
        console.print(plain(f"House rules: {_in_words(house_rules)}."), soft_wrap=True)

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
