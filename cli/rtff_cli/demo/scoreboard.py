"""A game in the terminal: commentary that scrolls, above a table that moves."""

from collections.abc import Iterator
from typing import Self

from rich import box
from rich.console import Console
from rich.live import Live
from rich.table import Column, Table
from rich.text import Text

from rtff_cli.demo.manager import View
from rtff_cli.terminal import plain, points
from rtff_scoring.engine.rtff import RULES_VERSION, ruleset_for

_CARDS = ruleset_for(RULES_VERSION).cards
_SECONDS_BETWEEN_PRINTED_TABLES = 15 * 60
_MOMENTS = {
    "goal": ("GOAL! {footballer}", "bold green"),
    "own_goal": ("Own goal by {footballer}", "bold green"),
    "goal_chalked_off": ("{footballer}'s goal is chalked off", "bold red"),
    "penalty_missed": ("{footballer} misses a penalty", "bold red"),
    "penalty_saved": ("{footballer} saves a penalty", "bold green"),
    "yellow_card": ("{footballer} is booked", "yellow"),
    "red_card": ("{footballer} is sent off", "bold red"),
}


class Scoreboard:
    """Where the output is not a terminal, the table is printed every quarter of an hour of play."""

    def __init__(self, console: Console) -> None:
        self._console = console
        self._live = Live(console=console, auto_refresh=False, redirect_stdout=False)
        self._told: set[str] = set()
        self._tables = 0
        self._view: View | None = None

    def __enter__(self) -> Self:
        self._live.start()
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        self._live.stop()
        if self._view and not failure:
            self._console.print(plain(""), _verdict(self._view), sep="\n")

    def show(self, view: View) -> None:
        self._view = view
        for _, minute, words, style in sorted(self._commentary(view), key=lambda line: line[0]):
            self._console.print(plain(f"{minute:>5}' {words}", style))
        table = _table(view)
        self._live.update(table, refresh=True)
        due = view["at"] // _SECONDS_BETWEEN_PRINTED_TABLES
        if not self._console.is_terminal and due > self._tables and view["status"] == "live":
            self._tables = due
            self._console.print("", table)

    def _commentary(self, view: View) -> Iterator[tuple[float, str, str, str]]:
        managers, footballers = _names(view)
        for moment in view["moments"]:
            if moment["kind"] in _MOMENTS and moment["id"] not in self._told:
                self._told.add(moment["id"])
                words, style = _MOMENTS[moment["kind"]]
                who = footballers.get(moment["footballer"], "Somebody")
                yield moment["at"], moment["minute"], words.format(footballer=who), style
        for item in view["news"]:
            if notice := _notice(item, managers, footballers):
                yield item["at"], item["minute"], notice, "cyan" if item["kind"] == "card_played" else ""


def _notice(item: View, managers: dict[str, str], footballers: dict[str, str]) -> str | None:
    who = managers.get(item.get("manager", ""))
    match item["kind"]:
        case "card_played":
            words = f"{who} plays {_CARDS[item['card']].name}"
            words += f", which draws {_CARDS[item['effect']].name}" if "effect" in item else ""
            words += f" on {footballers[item['footballer']]}" if "footballer" in item else ""
            return words + (f", calling the next {item['call']}" if "call" in item else "")
        case "manager_sub":
            return f"{who} brings in {footballers[item['on']]} for {footballers[item['off']]}"
        case "substitution":
            return f"{footballers[item['off']]} goes off, so {who} gets {footballers[item['on']]}"
        case "cards_dealt":
            return "Everybody is dealt three more cards"
    return None


def _names(view: View) -> tuple[dict[str, str], dict[str, str]]:
    listed = view["sheet"]["home"]["footballers"] + view["sheet"]["away"]["footballers"]
    return {each["id"]: each["name"] for each in view["managers"]}, {f["id"]: f["name"] for f in listed}


def _table(view: View) -> Table:
    managers, footballers = _names(view)
    sheet, score = view["sheet"], view["match"]["score"]
    clock = {"finished": "Full time", "abandoned": "Abandoned"}.get(
        view["status"], f"{view['match']['minute']}'"
    )
    title = f"{sheet['home']['name']} {score['home']}-{score['away']} {sheet['away']['name']}  {clock}"
    table = Table(
        Column("", justify="right"),
        "Manager",
        Column("Points", justify="right", min_width=7),
        Column("Cards", justify="right"),
        Column("Footballers", ratio=1),
        title=plain(title, "bold"),
        title_justify="left",
        box=box.ROUNDED,
        expand=True,
    )
    carried = {each["footballer"]: f" [{_CARDS[each['effect']].name}]" for each in view["board"]["cards"]}
    hands = {seat["manager"]: seat["hand_size"] for seat in view["board"]["seats"]}
    for each in view["standings"]:
        table.add_row(
            str(each["place"] or "-"),
            plain(managers[each["manager"]]),
            points(each["total"]),
            str(hands[each["manager"]]),
            plain(", ".join(footballers[held] + carried.get(held, "") for held in each["squad"])),
            style="bold" if each["place"] == 1 else None,
        )
    return table


def _verdict(view: View) -> Text:
    managers, _ = _names(view)
    if not view["winners"]:
        return plain("The match was abandoned, so there is no winner.", "bold")
    names, total = " and ".join(managers[each] for each in view["winners"]), view["standings"][0]["total"]
    return plain(f"Winner{'s' * (len(view['winners']) > 1)}: {names}, with {points(total)} points.", "bold")
