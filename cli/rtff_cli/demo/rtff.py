"""Four bots play RTFF. The match is pushed a minute at a time, so a slow machine costs them no turn."""

import json
import secrets
import time
from collections.abc import Sequence
from contextlib import suppress
from itertools import groupby
from pathlib import Path

import click
from rich.console import Console

from rtff_cli.client import Client
from rtff_cli.demo.manager import Manager, View
from rtff_cli.demo.scoreboard import Scoreboard
from rtff_cli.replay import LARGEST_BATCH, Replay
from rtff_cli.terminal import plain
from rtff_feed_ingest.providers import convert_with_credit
from rtff_feed_ingest.simulator import simulate
from rtff_shared.match_log import Abandoned, FullTime, Recording

NAMES = ("Ada", "Bruno", "Chidi", "Dagny")
SECONDS_IN_A_TERMINAL = 30
_SCORING_PATIENCE = 60


def choose_match(paths: Sequence[Path], match: str | None) -> tuple[Recording, str]:
    if not paths:
        return simulate(secrets.randbelow(10**6)), ""
    recording, credit = convert_with_credit(paths, match)
    if not recording.match.has_line_ups or not any(
        isinstance(e, FullTime | Abandoned) for e in recording.log
    ):
        raise click.ClickException("The demo needs a match that has its line-ups and was played to the end.")
    return recording, credit


def play(operator: Client, recording: Recording, credit: str, seconds: int | None, as_json: bool) -> None:
    console = Console(stderr=as_json, highlight=False)
    if seconds is None:
        seconds = SECONDS_IN_A_TERMINAL if console.is_terminal else 0
    feed = Replay(operator, recording, wait=0)
    try:
        managers = _open_room(operator, feed.match_id)
        console.print(plain(f"{recording.match.home.name} v {recording.match.away.name}", "bold"))
        console.print(plain(f"Game {managers[0].code} at {operator.url}. {credit}", "dim"), end="\n\n")
        _draft(managers, recording, console)
        with Scoreboard(console) as scoreboard:
            _play_match(managers, feed, recording, seconds, scoreboard)
    except (KeyboardInterrupt, click.ClickException):
        # On somebody's running stack, the match would otherwise be listed as live for ever.
        operator.patience = 0
        with suppress(click.ClickException):
            feed.abandon()
        raise
    if as_json:
        click.echo(json.dumps(managers[0].record()))


def _open_room(operator: Client, match_id: str) -> list[Manager]:
    guests = [operator.as_(None).post("/v1/guests", {"name": name}) for name in NAMES]
    host, *friends = clients = [operator.as_(guest["token"]) for guest in guests]
    code = host.post("/v1/lobbies", {"match_id": match_id})["code"]
    for friend in friends:
        friend.post(f"/v1/lobbies/{code}/members")
    host.post(f"/v1/lobbies/{code}/start")
    return [
        Manager(client, guest["id"], name, code)
        for client, guest, name in zip(clients, guests, NAMES, strict=True)
    ]


def _draft(managers: list[Manager], recording: Recording, console: Console) -> None:
    while (draft := managers[0].draft())["status"] == "open":
        manager = next(each for each in managers if each.id == draft["on_clock"])
        picked = manager.pick(draft, recording.match)
        console.print(plain(f"Pick {draft['pick']}: {manager.name} takes {picked.name} ({picked.position})"))
    console.print()


def _play_match(
    managers: list[Manager], feed: Replay, recording: Recording, seconds: int, scoreboard: Scoreboard
) -> None:
    minutes = [list(events) for _, events in groupby(recording.log, key=lambda event: event.at // 60)]
    kick_off, view, anybody_subbed = time.monotonic(), managers[0].look(), False
    for number, events in enumerate(minutes):
        time.sleep(max(kick_off + seconds * number / len(minutes) - time.monotonic(), 0))
        for first in range(0, len(events), LARGEST_BATCH):
            feed.push(events[first : first + LARGEST_BATCH])
        view = _caught_up(managers[0], view["seq"], events[-1].at, is_last=events is minutes[-1])
        scoreboard.show(view)
        if view["status"] in ("finished", "abandoned"):
            return
        anybody_subbed |= any(item["kind"] == "manager_sub" for item in view["news"])
        # A sub seldom repays its cost, so left to themselves the bots might never show one.
        must_sub = view["standings"][-1]["manager"] if view["match"]["period"] > 1 else None
        for manager in managers:
            manager.take_turn(must_sub=manager.id == must_sub and not anybody_subbed)


def _caught_up(manager: Manager, since: int, at: float, is_last: bool) -> View:
    """Pushed events score a moment later."""
    deadline = time.monotonic() + _SCORING_PATIENCE
    while time.monotonic() < deadline:
        view = manager.look(since)
        if view["status"] in ("finished", "abandoned") or (view["at"] >= at and not is_last):
            return view
        time.sleep(0.01)
    raise click.ClickException(f"The game has not moved for {_SCORING_PATIENCE} seconds. Try `rtff status`.")
